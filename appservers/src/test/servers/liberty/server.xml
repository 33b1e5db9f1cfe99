<server>
  <featureManager>
    <feature>connectors-2.1</feature>
    <feature>messaging-3.1</feature>
    <feature>mdb-4.0</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>cdi-4.0</feature>
    <feature>jndi-1.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>servlet-6.0</feature>
  </featureManager>

  <httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="@http.port@" httpsPort="-1"/>

  <!-- Seconds between tries at a branch whose broker was out of reach. The default is 60. -->
  <transaction heuristicRetryInterval="2"/>

  <dataSource jndiName="jdbc/ledger" type="javax.sql.XADataSource">
    <jdbcDriver javax.sql.XADataSource="org.h2.jdbcx.JdbcDataSource">
      <library>
        <file name="@database.driver@"/>
      </library>
    </jdbcDriver>
    <properties URL="@database.url@" user="ledger" password="ledger"/>
  </dataSource>
</server>
