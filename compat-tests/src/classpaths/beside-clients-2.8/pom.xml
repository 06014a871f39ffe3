<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.brooklet.classpaths</groupId>
  <artifactId>beside-clients-2.8</artifactId>
  <version>@project.version@</version>
  <packaging>pom</packaging>
  <description>An old Java client with its old codec libraries, to run beside the embedded broker.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>2.8.2</version>
    </dependency>
  </dependencies>
</project>
