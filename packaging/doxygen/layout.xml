<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="pages" visible="yes" title="" intro=""/>
    <tab type="filelist" visible="yes" title="Headers and examples" intro="By folder:"/>
    <tab type="classlist" visible="yes" title="Types" intro="By name:"/>
    <tab type="concepts" visible="yes" title=""/>
    <tab type="globals" visible="yes" title="Functions and constants" intro="By name:"/>
  </navindex>

  <!-- A header's page opens with the explanation of its technique. -->
  <file>
    <detaileddescription title="Description"/>
    <sourcelink visible="yes"/>
    <memberdecl>
      <classes visible="yes" title="Types"/>
      <concepts visible="yes" title=""/>
      <typedefs title=""/>
      <enums title=""/>
      <functions title=""/>
      <variables title="Constants"/>
      <membergroups visible="yes"/>
    </memberdecl>
    <memberdef>
      <typedefs title=""/>
      <enums title=""/>
      <functions title=""/>
      <variables title="Constants"/>
    </memberdef>
  </file>
</doxygenlayout>
