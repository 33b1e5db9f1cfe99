<jboss-deployment-structure>
  <deployment>
    <dependencies>
      <module name="deployment.turnout.rar"/>
    </dependencies>
  </deployment>
</jboss-deployment-structure>
