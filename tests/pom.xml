<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.annals</groupId>
    <artifactId>annals-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>annals-tests</artifactId>
  <name>Annals: tests</name>
  <description>End-to-end, corpus and fault tests, and the benchmark.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <jar.skipIfEmpty>true</jar.skipIfEmpty>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.annals</groupId>
      <artifactId>annals-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.annals</groupId>
      <artifactId>annals</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
