<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.brooklet.classpaths</groupId>
  <artifactId>beside-clients-3.9</artifactId>
  <version>@project.version@</version>
  <packaging>pom</packaging>
  <description>The last Java client of Kafka 3, to run beside the embedded broker.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>@kafka.legacy.version@</version>
    </dependency>
  </dependencies>
</project>
