/** Internal. The APIs with which a client finds its way: versions, nodes, topics and leaders. They run on its event loop. */
@NullMarked
package io.brooklet.broker.api.cluster;

import org.jspecify.annotations.NullMarked;
