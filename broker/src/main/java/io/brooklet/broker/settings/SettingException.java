package io.brooklet.broker.settings;

/** A setting cannot be used. The message is one sentence for a person, with the cause and the fix. */
public final class SettingException extends RuntimeException {
    public SettingException(String message) {
        super(message);
    }
}
