<?xml version="1.0" encoding="UTF-8"?>
<Project version="2" name="Port Meridian" seed="3">
  <Terrain base="coast" island="false">
    <Setting name="width" value="5120"/>
    <Setting name="depth" value="5120"/>
    <Setting name="samples" value="641"/>
    <Setting name="peak" value="130"/>
    <Setting name="flattening" value="1.3"/>
    <Setting name="rivers" value="30"/>
    <Setting name="lakes" value="10"/>
    <Setting name="woodland" value="50"/>
    <Setting name="shores" value="50"/>
    <Colours>
      <Band from="0" colour="#d9c99a"/>
      <Band from="0.01" colour="#86a656"/>
      <Band from="0.3" colour="#6f9049"/>
      <Band from="0.6" colour="#7c8a55"/>
      <Band from="1" colour="#8b8a6c"/>
    </Colours>
  </Terrain>
  <Community id="c1" name="Meridian" colour="#3d7ec9" towns="1">
    <Centre east="0.5" south="0.5"/>
    <Style name="Modern"/>
    <Setting name="influence" value="100"/>
    <Setting name="townSize" value="400"/>
  </Community>
  <Community id="c2" name="West County" colour="#d1495b" towns="3">
    <Centre east="0.14" south="0.2"/>
    <Style name="Modern"/>
    <Setting name="influence" value="42"/>
  </Community>
  <Community id="c3" name="East County" colour="#edae49" towns="3">
    <Centre east="0.86" south="0.2"/>
    <Style name="Modern"/>
    <Setting name="influence" value="42"/>
  </Community>
  <Viewing hour="17"/>
</Project>
