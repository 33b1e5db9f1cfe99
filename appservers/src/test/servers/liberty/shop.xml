<server>
  <webApplication location="shop.war"/>

  <!-- One for each bean, as application/bean. Its annotation gives the properties. -->
  <jmsActivationSpec id="shop/OrderBean">
    <properties.turnout/>
  </jmsActivationSpec>
  <jmsActivationSpec id="shop/PaintBean">
    <properties.turnout/>
  </jmsActivationSpec>
  <jmsActivationSpec id="shop/NewsBean">
    <properties.turnout/>
  </jmsActivationSpec>
  <jmsActivationSpec id="shop/ParcelBean">
    <properties.turnout/>
  </jmsActivationSpec>
  <jmsActivationSpec id="shop/GreeterBean">
    <properties.turnout/>
  </jmsActivationSpec>
</server>
