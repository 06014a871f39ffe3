package io.brooklet.wire;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Fills generated records with seeded values: sometimes the default, sometimes null where that is declared. */
final class RandomMessages {
    private final SplittableRandom random;
    private boolean withNulls;

    RandomMessages(long seed) {
        random = new SplittableRandom(seed);
    }

    Message next(Class<?> type, boolean nulls) throws ReflectiveOperationException {
        withNulls = nulls;
        return (Message) struct(type);
    }

    private Object struct(Class<?> type) throws ReflectiveOperationException {
        Object defaults = type.getField("DEFAULT").get(null);
        RecordComponent[] components = type.getRecordComponents();
        var values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            RecordComponent component = components[i];
            boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
            if (random.nextInt(5) == 0) {
                values[i] = component.getAccessor().invoke(defaults);
            } else if (!(withNulls && nullable && random.nextInt(3) == 0)) {
                values[i] = value(component.getGenericType());
            }
        }
        return type.getConstructors()[0].newInstance(values);
    }

    private Object value(Type type) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType list) {
            var elements = new ArrayList<>();
            for (int left = random.nextInt(4); left > 0; left--) {
                elements.add(value(list.getActualTypeArguments()[0]));
            }
            return elements;
        }
        Class<?> plain = (Class<?>) type;
        return switch (plain.getSimpleName()) {
            case "boolean" -> random.nextBoolean();
            case "byte", "Byte" -> (byte) random.nextInt();
            case "short", "Short" -> (short) random.nextInt();
            case "int", "Integer" -> random.nextInt();
            case "long", "Long" -> random.nextLong();
            case "double" -> random.nextDouble();
            case "Uuid" -> Uuid.random(random);
            case "ErrorCode" -> ErrorCode.values()[random.nextInt(ErrorCode.values().length)];
            case "String" -> "é€𝄞".repeat(random.nextInt(20)) + random.nextInt(1_000_000);
            case "Bytes" -> Bytes.copyOf(buffer());
            case "Records" -> new Records.InMemory(buffer());
            default -> struct(plain);
        };
    }

    private ByteBuffer buffer() {
        var bytes = new byte[random.nextInt(300)];
        random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
