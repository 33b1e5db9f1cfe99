<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.turnout</groupId>
    <artifactId>turnout-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>turnout-examples</artifactId>
  <name>Turnout examples</name>
  <description>Messaging patterns, each a short program on an embedded broker.</description>

  <dependencies>
    <dependency>
      <groupId>io.turnout</groupId>
      <artifactId>turnout-broker</artifactId>
    </dependency>
    <dependency>
      <groupId>io.turnout</groupId>
      <artifactId>turnout-jms-client</artifactId>
    </dependency>
    <dependency>
      <groupId>com.rabbitmq</groupId>
      <artifactId>amqp-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.turnout</groupId>
      <artifactId>turnout-wildfly-runner</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- These two are deployed into WildFly, and are here only so that they get built first. -->
    <dependency>
      <groupId>io.turnout</groupId>
      <artifactId>turnout-ra</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.turnout</groupId>
      <artifactId>turnout-example-orders</artifactId>
      <version>${project.version}</version>
      <type>war</type>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The launcher takes the age of this jar for the age of the whole build. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>io.turnout.examples.Examples</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <JAVA_HOME>${java.home}</JAVA_HOME>
            <!-- Debian's packages serve only Debian's own Python. -->
            <PYTHON>/usr/bin/python3</PYTHON>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
