<server>
  <webApplication id="shop" location="shop.war"/>

  <!-- Liberty takes a bean's "destination" for the id of one of these. -->
  <jmsQueue id="paints">
    <properties.turnout name="paints"/>
  </jmsQueue>
  <jmsQueue id="parcels">
    <properties.turnout name="parcels"/>
  </jmsQueue>
  <jmsQueue id="greet">
    <properties.turnout name="greet"/>
  </jmsQueue>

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
