package io.brooklet.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.brooklet.cli.client.ClientFailure.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Calls the test controls on a Brooklet's HTTP port. No message shows the token. */
public final class ControlClient {
    private static final int CONNECT_TIMEOUT_MS = 5_000;
    private static final int MAX_RESPONSE_BYTES = 16 << 20;

    /** A URI's own parsing refuses the underscores that compose services have in their names. */
    private static final Pattern URL =
            Pattern.compile("(?i)(https?://)?([\\w.\\[\\]:-]+(?:/[\\w.~%/-]*?)?)/*(?:#token=([\\w-]+))?");

    private final String base;
    private final @Nullable String token;
    private final int timeoutMs;
    private final String startOptions;

    /**
     * @param url may be the login link that a broker prints
     * @param timeout bounds the wait for a control to finish
     * @param startOptions those with which a broker serves the control, for an error's advice
     */
    public ControlClient(String url, @Nullable String token, Duration timeout, String startOptions) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw ClientFailure.badUsage(
                    "--url must be an address such as http://localhost:9192. A token goes in --token.");
        }
        base = requireNonNullElse(parts.group(1), "http://") + parts.group(2);
        this.token = parts.group(3) != null ? parts.group(3) : token;
        timeoutMs = Math.toIntExact(timeout.toMillis());
        this.startOptions = startOptions;
    }

    /** Returns the response's fields, or throws {@link ClientFailure}. The request is a GET if it has no body. */
    public Map<?, ?> call(String control, @Nullable String json) {
        byte[] body = json == null ? null : json.getBytes(UTF_8);
        HttpURLConnection connection = connect(control, body);
        try {
            if (body != null) {
                try (OutputStream out = connection.getOutputStream()) {
                    out.write(body);
                }
            }
            return responseOf(connection);
        } catch (HttpRetryException e) {
            throw refusal(e.responseCode(), null);
        } catch (SocketTimeoutException e) {
            throw new ClientFailure(
                    Kind.UNREACHABLE,
                    "The broker at " + base + " did not finish within --timeout, and may still do so.");
        } catch (IOException e) {
            throw unreachable(ClientFailure.reasonOf(e));
        } finally {
            connection.disconnect();
        }
    }

    private HttpURLConnection connect(String control, byte @Nullable [] body) {
        try {
            var connection = (HttpURLConnection)
                    URI.create(base + "/api/v1/" + control).toURL().openConnection();
            if (body != null) {
                connection.setRequestMethod("POST");
                connection.setDoOutput(true);
                // Otherwise the JDK sends the request again after a lost response, and time would advance twice.
                connection.setFixedLengthStreamingMode(body.length);
            }
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(CONNECT_TIMEOUT_MS);
            connection.setReadTimeout(timeoutMs);
            connection.setRequestProperty("Content-Type", "application/json");
            if (token != null) {
                connection.setRequestProperty(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString((":" + token).getBytes(UTF_8)));
            }
            connection.connect();
            return connection;
        } catch (IOException | IllegalArgumentException e) {
            throw unreachable(ClientFailure.reasonOf(e));
        }
    }

    private Map<?, ?> responseOf(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        boolean isRefused = status >= HttpURLConnection.HTTP_BAD_REQUEST;
        try (InputStream in = isRefused ? connection.getErrorStream() : connection.getInputStream()) {
            Map<?, ?> fields = in == null ? null : fieldsOf(in.readNBytes(MAX_RESPONSE_BYTES));
            if (fields == null || status != HttpURLConnection.HTTP_OK) {
                throw refusal(status, fields != null && fields.get("error") instanceof String error ? error : null);
            }
            return fields;
        }
    }

    /** Null unless the body is a JSON object. */
    private static @Nullable Map<?, ?> fieldsOf(byte[] body) throws IOException {
        try (JsonParser json = new JsonFactory().createParser(body)) {
            return json.nextToken() == JsonToken.START_OBJECT ? (Map<?, ?>) valueOf(json) : null;
        } catch (JsonProcessingException notJson) {
            return null;
        }
    }

    private static @Nullable Object valueOf(JsonParser json) throws IOException {
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                var fields = new LinkedHashMap<String, @Nullable Object>();
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    json.nextToken();
                    fields.put(name, valueOf(json));
                }
                yield fields;
            }
            case START_ARRAY -> {
                var items = new ArrayList<@Nullable Object>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(valueOf(json));
                }
                yield items;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> json.getNumberValue();
            default -> json.getValueAsString();
        };
    }

    private ClientFailure refusal(int status, @Nullable String error) {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return new ClientFailure(
                    Kind.DENIED,
                    "The broker at " + base + (token == null ? " needs its token" : " has another token")
                            + ": give it with --token or BROOKLET_HTTP_TOKEN. It is brooklet.http.token, or else in the"
                            + " link that the broker printed at its start.");
        }
        if (error == null) {
            return unreachable("the response is not Brooklet's");
        }
        if (status == HttpURLConnection.HTTP_NOT_FOUND && error.contains("brooklet.test.controls")) {
            return new ClientFailure(
                    Kind.FAILED,
                    "The broker at " + base + " has its test controls off: start it with " + startOptions + ", or with"
                            + " brooklet.test.controls=true.");
        }
        Kind kind = switch (status) {
            case HttpURLConnection.HTTP_FORBIDDEN -> Kind.DENIED;
            case HttpURLConnection.HTTP_NOT_FOUND -> Kind.NOT_FOUND;
            default -> Kind.FAILED;
        };
        return new ClientFailure(kind, error);
    }

    private ClientFailure unreachable(String reason) {
        return new ClientFailure(
                Kind.UNREACHABLE,
                "No Brooklet answers HTTP at " + base + " (" + reason + "): start one with " + startOptions
                        + ", or give its console's address with --url.");
    }
}
