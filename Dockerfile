# docker build --tag brooklet .
# docs/containers.md describes the image, and .ci/image tests it.

# The jars are the same on every architecture, so they are built on the builder's own.
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS jars
WORKDIR /source
COPY . .
RUN mvn --batch-mode --no-transfer-progress --projects cli --also-make -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:25-jdk-jammy AS files
RUN apt-get update && apt-get install --yes --no-install-recommends binutils
COPY --from=jars /source/cli/target/lib /jars
# The JVM's symbol table is 5 MB, and only a native debugger or profiler reads it.
RUN java -cp /jars/brooklet-cli.jar io.brooklet.cli.bundle.Bundle --image /opt/brooklet \
  && strip /opt/brooklet/runtime/lib/server/libjvm.so
COPY bin/brooklet bin/compiler-directives.json /opt/brooklet/bin/
COPY LICENSE NOTICE /opt/brooklet/
COPY image /opt/brooklet/image

FROM debian:12-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends netcat-openbsd \
  && apt-get clean && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 1000 --create-home brooklet
COPY --from=files /opt/brooklet /opt/brooklet
# Start-up scripts edit Confluent's scripts and Bitnami's settings. OpenShift runs an image as any user, in group 0.
RUN /opt/brooklet/image/lay-out / \
  && set -- /var/lib/kafka /bitnami /tmp/k*-logs /etc/confluent /etc/kafka/secrets /opt/bitnami/kafka/config /home/brooklet \
  && chown -R 1000:0 "$@" && chmod -R g=u "$@"

USER 1000
WORKDIR /home/brooklet
# A class cache that a container made would go with it.
ENV LANG=C.UTF-8 PATH=/opt/brooklet/bin:$PATH BROOKLET_SKIP_CACHE=1

VOLUME /var/lib/kafka/data
EXPOSE 9092 9192 8081
# In a start period Docker 25 first asks after 5 s, and older tools refuse --start-interval. So the retries stand in for one.
HEALTHCHECK --interval=750ms --retries=40 CMD ["/opt/brooklet/image/health"]
# Not an ENTRYPOINT, since Testcontainers and set-up services replace the command with a shell.
CMD ["/opt/brooklet/image/run"]
