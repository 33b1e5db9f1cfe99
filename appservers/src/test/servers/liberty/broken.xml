<server>
  <webApplication id="broken" location="broken.war"/>
  <jmsQueue id="broken">
    <properties.turnout name="broken"/>
  </jmsQueue>
  <jmsActivationSpec id="broken/BrokenBean">
    <properties.turnout/>
  </jmsActivationSpec>
</server>
