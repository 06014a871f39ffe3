package io.brooklet.compat.tier;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.harness.S3Server;
import io.brooklet.compat.harness.ToolRun;
import io.brooklet.s3.S3Provider;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.StoreProvider;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** A real S3 server. */
public final class S3Backend implements Backend {

    private final S3Server server;

    public S3Backend() throws Exception {
        assumeTrue(S3Server.canBeInstalled(), "MinIO is installed with micromamba, which is not on the path.");
        System.setProperty("aws.accessKeyId", S3Server.ACCESS_KEY);
        System.setProperty("aws.secretAccessKey", S3Server.SECRET_KEY);
        System.setProperty("aws.disableEc2Metadata", "true");
        server = new S3Server();
    }

    @Override
    public Map<String, String> settings(String prefix) {
        return server.settings(url(prefix));
    }

    @Override
    public ObjectStore open(String prefix) {
        return new S3Provider()
                .open(new StoreProvider.Location(URI.create(url(prefix)), URI.create(server.endpoint()), null, true));
    }

    @Override
    public void goDown() {
        server.kill();
    }

    @Override
    public void comeBack() throws Exception {
        server.start();
    }

    /** Has it take connections and answer nothing, or go on. */
    public void setFrozen(boolean frozen) throws Exception {
        ToolRun.of(List.of(
                        "sh",
                        "-c",
                        (frozen ? "kill -STOP " : "kill -CONT ")
                                + server.handle().pid()))
                .outputOrThrow();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private static String url(String prefix) {
        return "s3://" + S3Server.BUCKET + "/" + prefix;
    }
}
