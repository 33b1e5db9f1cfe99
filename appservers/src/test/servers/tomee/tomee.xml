<tomee>
  <!-- The rar's jars are in lib. -->
  <Resource id="turnout" type="io.turnout.ra.TurnoutResourceAdapter" class-name="io.turnout.ra.TurnoutResourceAdapter">
    url = @broker.url@?allowedClasses=io.turnout.appservers.shop.Parcel
    user = shop
    password = secret
  </Resource>
  <Resource id="jms/turnout" type="jakarta.jms.ConnectionFactory"
            class-name="io.turnout.ra.TurnoutManagedConnectionFactory">
    ResourceAdapter = turnout
    TransactionSupport = xa
  </Resource>
  <Resource id="jms/orders" type="jakarta.jms.Queue" class-name="io.turnout.ra.AdministeredQueue">
    name = orders
  </Resource>
  <Resource id="jms/news" type="jakarta.jms.Topic" class-name="io.turnout.ra.AdministeredTopic">
    name = news
  </Resource>
  <Container id="beans" type="MESSAGE">
    ResourceAdapter = turnout
    ActivationSpecClass = io.turnout.ra.TurnoutActivationSpec
    InstanceLimit = 15
  </Container>

  <Resource id="ledger" type="javax.sql.XADataSource" class-name="org.h2.jdbcx.JdbcDataSource">
    URL = @database.url@
    user = ledger
    password = ledger
  </Resource>
  <Resource id="jdbc/ledger" type="DataSource">
    XaDataSource = ledger
    DataSourceCreator = dbcp
    UserName = ledger
    Password = ledger
  </Resource>
</tomee>
