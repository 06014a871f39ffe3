<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.brooklet.classpaths</groupId>
  <artifactId>spring-kafka-test</artifactId>
  <version>@project.version@</version>
  <packaging>pom</packaging>
  <description>Spring's embedded Kafka, for the benchmark.</description>

  <dependencies>
    <dependency>
      <groupId>org.springframework.kafka</groupId>
      <artifactId>spring-kafka-test</artifactId>
      <version>4.2.0</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>@slf4j.version@</version>
    </dependency>
  </dependencies>
</project>
