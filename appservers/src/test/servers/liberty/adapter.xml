<server>
  <resourceAdapter id="turnout" location="${server.config.dir}/turnout.rar">
    <properties.turnout url="@broker.url@?allowedClasses=io.turnout.appservers.shop.Parcel"
                        user="shop" password="secret"/>
  </resourceAdapter>

  <jmsConnectionFactory jndiName="jms/turnout">
    <properties.turnout/>
  </jmsConnectionFactory>
  <!-- A bean finds only those destinations that have an id. -->
  <jmsQueue id="orders" jndiName="jms/orders">
    <properties.turnout name="orders"/>
  </jmsQueue>
  <jmsTopic id="news" jndiName="jms/news">
    <properties.turnout name="news"/>
  </jmsTopic>
</server>
