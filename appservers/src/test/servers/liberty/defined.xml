<server>
  <!-- Definition annotations need the adapter's classes. -->
  <webApplication id="defined" location="defined.war">
    <classloader classProviderRef="turnout"/>
  </webApplication>
  <jmsActivationSpec id="defined/DefinedBean">
    <properties.turnout/>
  </jmsActivationSpec>
</server>
