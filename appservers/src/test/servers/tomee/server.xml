<Server port="-1">
  <Listener className="org.apache.tomee.catalina.ServerListener"/>
  <Service name="Catalina">
    <Connector address="127.0.0.1" port="@http.port@"/>
    <Engine name="Catalina" defaultHost="localhost" backgroundProcessorDelay="1">
      <Host name="localhost" appBase="webapps"/>
    </Engine>
  </Service>
</Server>
