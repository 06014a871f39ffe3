package io.brooklet.s3;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.storage.remote.StoreProvider;
import java.io.IOException;
import java.net.UnknownHostException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Turns the AWS SDK's exceptions into advice. Messages omit keys and request ids, so that repeats are identical. */
record S3ErrorMessages(StoreProvider.Location location) {

    static String codeOf(S3Exception error) {
        String code =
                error.awsErrorDetails() == null ? null : error.awsErrorDetails().errorCode();
        return requireNonNullElse(code, "HTTP " + error.statusCode());
    }

    String of(Exception failure) {
        if (failure instanceof S3Exception error) {
            return ofCode(codeOf(error));
        }
        String message = String.valueOf(failure.getMessage());
        if (message.startsWith("Unable to load credentials")) {
            return "There are no credentials for " + store()
                    + ": set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE.";
        }
        if (message.startsWith("Unable to load region")) {
            return "The region of " + store() + " is not known: set brooklet.remote.s3.region.";
        }
        if (message.contains("Connection pool shut down")) {
            return "An upload to " + store()
                    + " stalled, and every request to it was broken off: check the store and the network.";
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof UnknownHostException) {
            return "The host of " + store()
                    + " is not known: check the endpoint, and try brooklet.remote.s3.path.style=true.";
        }
        return cause instanceof IOException
                ? "There is no answer from " + store() + " (" + cause.getMessage()
                        + "): check that it runs, and the endpoint."
                : "A request to " + store() + " failed (" + cause.getMessage()
                        + "): check the settings of the remote tier.";
    }

    String ofCode(String code) {
        String advice = switch (code) {
            case "NoSuchBucket" -> "create the bucket, or correct brooklet.remote.url";
            case "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken" ->
                "the credentials are wrong, so check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or the profile";
            case "AccessDenied", "HTTP 403" ->
                "allow the credentials s3:ListBucket, s3:GetObject, s3:PutObject and s3:DeleteObject there";
            case "PermanentRedirect", "AuthorizationHeaderMalformed", "IllegalLocationConstraintException" ->
                "set brooklet.remote.s3.region to the bucket's region";
            case "RequestTimeTooSkewed" -> "set this machine's clock";
            case "InvalidObjectState" -> "restore the archived objects, and keep lifecycle rules off this prefix";
            case "SlowDown", "ServiceUnavailable", "InternalError", "HTTP 429", "HTTP 503" ->
                "it is busy, and will be asked again";
            default -> "see the store's documentation";
        };
        return "The store " + store() + " answered " + code + ": " + advice + ".";
    }

    private String store() {
        return location.url() + (location.endpoint() == null ? "" : " at " + location.endpoint());
    }
}
