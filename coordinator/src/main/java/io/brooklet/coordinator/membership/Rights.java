package io.brooklet.coordinator.membership;

/** What a client may do to topics. Two are equal only if they give the same answers. */
public interface Rights {
    Rights ALL = new Rights() {
        @Override
        public boolean mayDescribe(String topic) {
            return true;
        }

        @Override
        public boolean mayRead(String topic) {
            return true;
        }

        @Override
        public boolean mayCreate(String topic) {
            return true;
        }
    };

    boolean mayDescribe(String topic);

    boolean mayRead(String topic);

    boolean mayCreate(String topic);
}
