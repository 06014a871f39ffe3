package io.brooklet.wire;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.slf4j.Logger;

/** One release of kafka-clients' message classes, reached by reflection so that two releases can be loaded. */
record KafkaCodecs(ClassLoader loader) {
    static final KafkaCodecs CURRENT = new KafkaCodecs(KafkaCodecs.class.getClassLoader());
    static final KafkaCodecs LEGACY = new KafkaCodecs(legacyLoader());

    private static final String PROTOCOL = "org.apache.kafka.common.protocol.";

    private static ClassLoader legacyLoader() {
        try {
            URL jar = Path.of("target/legacy-client/kafka-clients.jar").toUri().toURL();
            URL slf4j = Logger.class.getProtectionDomain().getCodeSource().getLocation();
            return new URLClassLoader(new URL[] {jar, slf4j}, ClassLoader.getPlatformClassLoader());
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }

    short oldestVersion(String message) throws ReflectiveOperationException {
        return dataClass(message).getField("LOWEST_SUPPORTED_VERSION").getShort(null);
    }

    /** Parses the bytes, leaving their position after the message. */
    Object read(String message, ByteBuffer bytes, int version) throws ReflectiveOperationException {
        return dataClass(message)
                .getConstructor(loader.loadClass(PROTOCOL + "Readable"), short.class)
                .newInstance(accessor(bytes), (short) version);
    }

    ByteBuffer write(Object data, int version) throws ReflectiveOperationException {
        Class<?> cacheType = loader.loadClass(PROTOCOL + "ObjectSerializationCache");
        Object cache = cacheType.getConstructor().newInstance();
        Class<?> type = data.getClass();
        int size = (int) type.getMethod("size", cacheType, short.class).invoke(data, cache, (short) version);
        ByteBuffer bytes = ByteBuffer.allocate(size);
        type.getMethod("write", loader.loadClass(PROTOCOL + "Writable"), cacheType, short.class)
                .invoke(data, accessor(bytes), cache, (short) version);
        return bytes.flip();
    }

    private Object accessor(ByteBuffer bytes) throws ReflectiveOperationException {
        return loader.loadClass(PROTOCOL + "ByteBufferAccessor")
                .getConstructor(ByteBuffer.class)
                .newInstance(bytes);
    }

    private Class<?> dataClass(String message) throws ClassNotFoundException {
        return loader.loadClass("org.apache.kafka.common.message." + message + "Data");
    }
}
