package io.brooklet.compat.history;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.common.protocol.ApiMessage;

/** One client's connection through the proxy. One thread carries requests and another replies, so requests pipeline. */
final class Link {
    /** What the replying thread does for one request. */
    private interface Step {
        void take() throws IOException;
    }

    private static final Step CUT = () -> {};

    private final Proxy proxy;
    private final FrameSocket client;
    private final FrameSocket broker;
    private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();

    Link(Proxy proxy, FrameSocket client, FrameSocket broker) {
        this.proxy = proxy;
        this.client = client;
        this.broker = broker;
    }

    void carryRequests() throws IOException {
        try {
            boolean open = true;
            while (open) {
                open = carry(Request.of(client.read()));
            }
        } finally {
            steps.add(CUT);
        }
    }

    /** Returns at the cut, and the caller closes both sides. */
    void carryReplies() throws IOException, InterruptedException {
        for (Step step = steps.take(); step != CUT; step = steps.take()) {
            step.take();
        }
    }

    /** False if the connection is cut at this request. */
    private boolean carry(Request request) throws IOException {
        Network network = proxy.network();
        for (Request late : network.dueBefore(request)) {
            try (FrameSocket side = proxy.connectToBroker()) {
                side.write(late.frame());
                side.read();
            }
        }
        Optional<Fault> fault = network.faultFor(request);
        if (fault.isEmpty()) {
            forward(request);
        } else if (fault.get() == Fault.LOST_REPLY) {
            broker.write(request.frame());
            steps.add(broker::read);
        } else if (fault.get() == Fault.HANG_UP) {
            broker.write(request.frame());
        }
        return fault.isEmpty();
    }

    private void forward(Request request) throws IOException {
        if (!request.isFromWorkload()) {
            broker.write(request.frame());
            steps.add(() -> client.write(broker.read()));
            return;
        }
        Tampering tampering = proxy.tampering();
        Optional<ApiMessage> answer = tampering.answer(request.body());
        if (answer.isPresent()) {
            steps.add(() -> client.write(request.replyOf(answer.get())));
        } else {
            broker.write(request.tampered(tampering).frame());
            steps.add(() -> client.write(request.tamperedReply(broker.read(), tampering)));
        }
    }
}
