<server>
  <webApplication location="broken.war"/>
  <jmsActivationSpec id="broken/BrokenBean">
    <properties.turnout/>
  </jmsActivationSpec>
</server>
