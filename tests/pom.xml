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
    <test.forks>2</test.forks>
    <left.out>**/Spark*</left.out>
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
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <scope>test</scope>
      <!-- Its XML reports are not used, and Spark brings its own version of this. -->
      <exclusions>
        <exclusion>
          <groupId>org.glassfish.jaxb</groupId>
          <artifactId>jaxb-runtime</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <testExcludes>
            <testExclude>${left.out}</testExclude>
          </testExcludes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>${left.out}</exclude>
            <exclude>**/*$*</exclude>
          </excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds the test that runs the printed Spark SQL on a local Spark. -->
    <profile>
      <id>spark</id>
      <properties>
        <left.out>nothing</left.out>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-sql_2.13</artifactId>
          <version>4.3.0</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>org.apache.logging.log4j</groupId>
              <artifactId>log4j-slf4j2-impl</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <!-- Spark's Parquet reader needs its own version. -->
        <dependency>
          <groupId>org.apache.parquet</groupId>
          <artifactId>parquet-format-structures</artifactId>
          <version>1.17.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <argLine>${test.options} --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED</argLine>
              <forkCount>1</forkCount>
              <environmentVariables>
                <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
