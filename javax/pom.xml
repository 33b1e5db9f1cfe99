<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.turnout</groupId>
    <artifactId>turnout-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>turnout-javax-parent</artifactId>
  <packaging>pom</packaging>
  <name>Turnout javax twins</name>
  <description>Twins for javax.jms, which the build makes from the jakarta.jms classes.</description>

  <modules>
    <module>jms-client</module>
    <module>ra</module>
  </modules>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>jakarta.jms</groupId>
        <artifactId>jakarta.jms-api</artifactId>
        <version>2.0.3</version>
      </dependency>
      <dependency>
        <groupId>jakarta.resource</groupId>
        <artifactId>jakarta.resource-api</artifactId>
        <version>1.7.4</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>org.eclipse.transformer</groupId>
          <artifactId>transformer-maven-plugin</artifactId>
          <version>1.0.0</version>
          <configuration>
            <rules>
              <jakartaDefaults>true</jakartaDefaults>
              <invert>true</invert>
            </rules>
          </configuration>
          <executions>
            <execution>
              <phase>compile</phase>
              <goals>
                <goal>transform</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <executions>
            <execution>
              <!-- The transformer misses the types of record components. -->
              <id>finish-renaming</id>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration combine.self="override">
                <createDependencyReducedPom>false</createDependencyReducedPom>
                <artifactSet>
                  <includes>${project.groupId}:${project.artifactId}</includes>
                </artifactSet>
                <relocations>
                  <relocation>
                    <pattern>jakarta.jms</pattern>
                    <shadedPattern>javax.jms</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>jakarta.resource</pattern>
                    <shadedPattern>javax.resource</shadedPattern>
                  </relocation>
                </relocations>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
