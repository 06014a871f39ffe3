<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.brooklet</groupId>
    <artifactId>brooklet-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>brooklet-compat-tests</artifactId>
  <description>Real clients against Brooklet and against Apache Kafka.</description>

  <dependencies>
    <!-- Builds the broker first. The tests run it as a process, and only the architecture test looks at its classes. -->
    <dependency>
      <groupId>io.brooklet</groupId>
      <artifactId>brooklet-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Builds the shaded jar first, and keeps its second copy of the broker's classes off the class path. -->
    <dependency>
      <groupId>io.brooklet</groupId>
      <artifactId>brooklet-s3</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.brooklet</groupId>
      <artifactId>brooklet-testkit</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Each folder of src/classpaths is resolved apart, so that no version of ours leaks into it. -->
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <version>3.9.1</version>
        <executions>
          <execution>
            <id>resolve-class-paths</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <projectsDirectory>src/classpaths</projectsDirectory>
              <!-- Only the scenarios tagged "full" run these applications, so only that profile downloads them. -->
              <pomExcludes>
                <pomExclude>beside-*/pom.xml</pomExclude>
                <pomExclude>clients-1.1/pom.xml</pomExclude>
                <pomExclude>connect/pom.xml</pomExclude>
                <pomExclude>debezium/pom.xml</pomExclude>
                <pomExclude>flink/pom.xml</pomExclude>
                <pomExclude>mirror-maker/pom.xml</pomExclude>
                <pomExclude>spring-kafka-test/pom.xml</pomExclude>
                <pomExclude>streams/pom.xml</pomExclude>
              </pomExcludes>
              <cloneProjectsTo>${project.build.directory}/classpaths</cloneProjectsTo>
              <goals>
                <goal>org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath</goal>
              </goals>
              <properties>
                <mdep.outputFile>classpath.txt</mdep.outputFile>
              </properties>
              <mavenOpts>-XX:TieredStopAtLevel=1</mavenOpts>
              <streamLogsOnFailures>true</streamLogsOnFailures>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>-Xmx1g -XX:TieredStopAtLevel=1 -Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider</argLine>
          <systemPropertyVariables>
            <testkit.jar>testkit/target/brooklet-testkit-${project.version}.jar</testkit.jar>
            <test.fork>fork-${surefire.forkNumber}</test.fork>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>full</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <!-- The slow scenarios mostly wait for other programs. -->
              <forkCount>2</forkCount>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-invoker-plugin</artifactId>
            <executions>
              <execution>
                <id>resolve-class-paths</id>
                <configuration>
                  <pomExcludes combine.self="override"/>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
