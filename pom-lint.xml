<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.annals</groupId>
    <artifactId>annals-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>pom.xml</relativePath>
  </parent>

  <artifactId>annals-lint</artifactId>
  <packaging>pom</packaging>
  <name>Annals: lint</name>
  <description>Compiles every module's sources again, with Error Prone and NullAway, while the end-to-end tests run.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- The costliest checks of libraries and annotations that Annals does not use. -->
    <unused.checks>
      -Xep:ASTHelpersSuggestions:OFF -Xep:AutoValueSubclassLeaked:OFF
      -Xep:DirectInvocationOnMock:OFF -Xep:DoNotMock:OFF -Xep:DoNotMockAutoValue:OFF
      -Xep:FloggerArgumentToString:OFF -Xep:ForOverride:OFF -Xep:FutureTransformAsync:OFF
      -Xep:Immutable:OFF -Xep:JodaDateTimeConstants:OFF -Xep:JodaPlusMinusLong:OFF
      -Xep:JodaToSelf:OFF -Xep:JUnit3TestNotRun:OFF -Xep:LiteProtoToString:OFF
      -Xep:MemoizeConstantVisitorStateLookups:OFF -Xep:MisformattedTestData:OFF
      -Xep:MockNotUsedInProduction:OFF -Xep:PrivateSecurityContractProtoAccess:OFF
      -Xep:ProtoBuilderReturnValueIgnored:OFF -Xep:RestrictedApi:OFF -Xep:RxReturnValueIgnored:OFF
      -Xep:TreeToString:OFF -Xep:TruthAssertExpected:OFF -Xep:TruthIncompatibleType:OFF
    </unused.checks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.annals</groupId>
      <artifactId>annals-cli</artifactId>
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
    </dependency>
  </dependencies>

  <build>
    <directory>target/lint</directory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <showWarnings>true</showWarnings>
          <compilerArgs>
            <arg>-Werror</arg>
            <arg>-Xlint:rawtypes,unchecked,deprecation</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.42.0</version>
            </path>
            <path>
              <groupId>com.uber.nullaway</groupId>
              <artifactId>nullaway</artifactId>
              <version>0.14.4</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>main</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/sql/src/main/java</root>
                <root>${project.basedir}/engine/src/main/java</root>
                <root>${project.basedir}/cli/src/main/java</root>
              </compileSourceRoots>
              <compilerArgs combine.children="append">
                <arg>${errorprone.main} ${unused.checks}</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>tests</id>
            <phase>test-compile</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/sql/src/test/java</root>
                <root>${project.basedir}/engine/src/test/java</root>
                <root>${project.basedir}/cli/src/test/java</root>
                <root>${project.basedir}/tests/src/test/java</root>
              </compileSourceRoots>
              <testExcludes>
                <testExclude>**/SparkTest.java</testExclude>
              </testExcludes>
              <compilerArgs combine.children="append">
                <arg>${errorprone.test} ${unused.checks}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
