/**
 * The remote tier on S3, through the AWS SDK.
 *
 * <p>It is one jar with the SDK inside, which the broker loads only when its settings name a bucket. Its calls run
 * on the broker's uploader and reader threads.
 */
@NullMarked
package io.brooklet.s3;

import org.jspecify.annotations.NullMarked;
