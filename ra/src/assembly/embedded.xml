<!-- The adapter with a broker, for embedded: URLs. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>embedded</id>
  <formats>
    <format>rar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <componentDescriptors>
    <componentDescriptor>adapter.xml</componentDescriptor>
  </componentDescriptors>
  <dependencySets>
    <dependencySet>
      <scope>runtime</scope>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>io.turnout:turnout-jms-client*</exclude>
        <exclude>jakarta.*:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
