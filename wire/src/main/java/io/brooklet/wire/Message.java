package io.brooklet.wire;

/** A message with a versioned layout: a request, a response, or a stored record. */
public interface Message {
    void write(WireWriter out, int version);
}
