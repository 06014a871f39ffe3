package io.brooklet.admin.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.wire.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@link LeaderQuery}s and their answers for another node. Only a query is named in the bytes, and every other value
 * is read as the type that its record declares: a number, a boolean, text, bytes, an enum, a list, a set, a map, a record,
 * or a sealed interface of records.
 *
 * <p>Each record comes with a hash of its components' names and types, so that a node of a release in which they differ
 * gives a refusal and not a wrong answer.
 */
final class QueryCodec {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return Shape.of(type);
        }
    };

    /** Answers a query on this node. */
    interface Answerer {
        Answer<?> answer(LeaderQuery<?> query);
    }

    private interface Writing {
        void to(DataOutputStream out) throws IOException, ReflectiveOperationException;
    }

    private record Refusal(
            OperationException.Kind kind, @Nullable String field, String message) {}

    private record Shape(Constructor<?> constructor, List<Method> accessors, int hash) {
        static Shape of(Class<?> type) {
            List<RecordComponent> components = List.of(type.getRecordComponents());
            List<Method> accessors =
                    components.stream().map(RecordComponent::getAccessor).toList();
            accessors.forEach(accessor -> accessor.setAccessible(true));
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(
                        components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
                constructor.setAccessible(true);
                return new Shape(
                        constructor,
                        accessors,
                        components.stream()
                                .map(each -> each.getGenericType().getTypeName() + " " + each.getName())
                                .toList()
                                .hashCode());
            } catch (NoSuchMethodException e) {
                throw new LinkageError(type + " has no canonical constructor", e);
            }
        }
    }

    private QueryCodec() {}

    static Bytes writeQueries(List<? extends LeaderQuery<?>> queries) {
        return bytesOf(out -> {
            for (LeaderQuery<?> query : queries) {
                out.writeUTF(query.getClass().getName());
                write(query.getClass(), query, out);
            }
        });
    }

    /** The response is empty if the request cannot be read. */
    static Bytes answer(Bytes request, Answerer answerer) {
        var queries = new ArrayList<LeaderQuery<?>>();
        try (DataInputStream in = streamOf(request)) {
            while (in.available() > 0) {
                Class<?> type = Class.forName(in.readUTF(), /* initialize= */ false, QueryCodec.class.getClassLoader());
                if (!type.isRecord() || !LeaderQuery.class.isAssignableFrom(type)) {
                    return Bytes.EMPTY;
                }
                queries.add((LeaderQuery<?>) requireNonNull(read(type, in)));
            }
        } catch (IOException | ReflectiveOperationException e) {
            return Bytes.EMPTY;
        }
        return bytesOf(out -> {
            for (LeaderQuery<?> query : queries) {
                Answer<?> answer = answerer.answer(query);
                OperationException e = answer.refusal();
                write(
                        Refusal.class,
                        e == null ? null : new Refusal(e.kind(), e.field(), String.valueOf(e.getMessage())),
                        out);
                write(answerTypeOf(query), answer.value(), out);
            }
        });
    }

    @SuppressWarnings("unchecked") // Each value is read as the type that its query declares.
    static <A> Map<LeaderQuery<A>, Answer<A>> readAnswers(List<LeaderQuery<A>> queries, Bytes response) {
        var answers = new HashMap<LeaderQuery<A>, Answer<A>>();
        try (DataInputStream in = streamOf(response)) {
            for (LeaderQuery<A> query : queries) {
                Refusal refusal = (Refusal) read(Refusal.class, in);
                answers.put(
                        query,
                        new Answer<>(
                                (A) read(answerTypeOf(query), in),
                                refusal == null
                                        ? null
                                        : new OperationException(refusal.kind, refusal.field, refusal.message)));
            }
        } catch (IOException | ReflectiveOperationException e) {
            throw OperationException.unable(
                    "The leader of " + queries.get(0).id() + " runs another release of Brooklet: ask that node.");
        }
        return answers;
    }

    private static Type answerTypeOf(LeaderQuery<?> query) {
        return argumentOf(query.getClass().getGenericInterfaces()[0], 0);
    }

    private static void write(Type type, @Nullable Object value, DataOutputStream out)
            throws IOException, ReflectiveOperationException {
        out.writeBoolean(value != null);
        if (value instanceof Long || value instanceof Integer || value instanceof Short) {
            out.writeLong(((Number) value).longValue());
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof String text) {
            writeBytes(text.getBytes(UTF_8), out);
        } else if (value instanceof Bytes bytes) {
            writeBytes(bytes.toArray(), out);
        } else if (value instanceof Enum<?> constant) {
            out.writeUTF(constant.name());
        } else if (value instanceof Collection<?> items) {
            out.writeInt(items.size());
            for (Object item : items) {
                write(argumentOf(type, 0), item, out);
            }
        } else if (value instanceof Map<?, ?> map) {
            out.writeInt(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(argumentOf(type, 0), entry.getKey(), out);
                write(argumentOf(type, 1), entry.getValue(), out);
            }
        } else if (value != null) {
            if (classOf(type).isSealed()) {
                out.writeUTF(value.getClass().getName());
            }
            Shape shape = SHAPES.get(value.getClass());
            out.writeInt(shape.hash);
            for (Method accessor : shape.accessors) {
                write(accessor.getGenericReturnType(), accessor.invoke(value), out);
            }
        }
    }

    private static @Nullable Object read(Type type, DataInputStream in)
            throws IOException, ReflectiveOperationException {
        Class<?> raw = classOf(type);
        if (!in.readBoolean()) {
            return null;
        } else if (raw == long.class || raw == Long.class) {
            return in.readLong();
        } else if (raw == int.class || raw == Integer.class) {
            return (int) in.readLong();
        } else if (raw == short.class || raw == Short.class) {
            return (short) in.readLong();
        } else if (raw == boolean.class || raw == Boolean.class) {
            return in.readBoolean();
        } else if (raw == String.class) {
            return new String(readBytes(in), UTF_8);
        } else if (raw == Bytes.class) {
            return Bytes.copyOf(ByteBuffer.wrap(readBytes(in)));
        }
        return readComposite(type, in);
    }

    private static Object readComposite(Type type, DataInputStream in)
            throws IOException, ReflectiveOperationException {
        Class<?> raw = classOf(type);
        if (raw == List.class || raw == Set.class) {
            Collection<@Nullable Object> items = raw == List.class ? new ArrayList<>() : new LinkedHashSet<>();
            for (int left = in.readInt(); left > 0; left--) {
                items.add(read(argumentOf(type, 0), in));
            }
            return items;
        } else if (raw == Map.class) {
            var map = new LinkedHashMap<@Nullable Object, @Nullable Object>();
            for (int left = in.readInt(); left > 0; left--) {
                map.put(read(argumentOf(type, 0), in), read(argumentOf(type, 1), in));
            }
            return map;
        } else if (raw.isEnum()) {
            return readChoice(raw.getEnumConstants(), constant -> ((Enum<?>) constant).name(), in);
        }
        Shape shape = SHAPES.get(raw.isSealed() ? readChoice(raw.getPermittedSubclasses(), Class::getName, in) : raw);
        if (in.readInt() != shape.hash) {
            throw new IOException(raw + " has other components");
        }
        var values = new ArrayList<@Nullable Object>();
        for (Method accessor : shape.accessors) {
            values.add(read(accessor.getGenericReturnType(), in));
        }
        return shape.constructor.newInstance(values.toArray());
    }

    private static <T> T readChoice(T[] choices, Function<T, String> nameOf, DataInputStream in) throws IOException {
        String name = in.readUTF();
        return Stream.of(choices)
                .filter(choice -> nameOf.apply(choice).equals(name))
                .findAny()
                .orElseThrow(() -> new IOException("there is no " + name));
    }

    private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        int sizeBytes = in.readInt();
        if (sizeBytes < 0 || sizeBytes > in.available()) {
            throw new EOFException();
        }
        return in.readNBytes(sizeBytes);
    }

    private static Class<?> classOf(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    private static Type argumentOf(Type type, int index) {
        return ((ParameterizedType) type).getActualTypeArguments()[index];
    }

    private static DataInputStream streamOf(Bytes bytes) {
        return new DataInputStream(new ByteArrayInputStream(bytes.toArray()));
    }

    private static Bytes bytesOf(Writing writing) {
        var bytes = new ByteArrayOutputStream();
        try {
            writing.to(new DataOutputStream(bytes));
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("A query or its answer cannot be written", e);
        }
        return Bytes.copyOf(ByteBuffer.wrap(bytes.toByteArray()));
    }
}
