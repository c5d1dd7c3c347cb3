<?xml version="1.0" encoding="UTF-8"?>
<Project version="2" name="The Highlands" seed="8">
  <Terrain base="fractal" island="false">
    <Setting name="spacing" value="42"/>
    <Setting name="peak" value="480"/>
    <Setting name="flattening" value="2.3"/>
    <Colours>
      <Band from="0" colour="#a9a382"/>
      <Band from="0.003" colour="#7c9851"/>
      <Band from="0.14" colour="#6b7a48"/>
      <Band from="0.42" colour="#857f78"/>
      <Band from="0.62" colour="#f1f3f5"/>
    </Colours>
  </Terrain>
  <Climate>
    <Setting name="northTemperature" value="5"/>
    <Setting name="southTemperature" value="9"/>
    <Setting name="cooling" value="15"/>
    <Setting name="rainfall" value="1000"/>
  </Climate>
  <Community id="c1" name="Hrafnheim" colour="#3d7ec9">
    <Centre east="0.25" south="0.3"/>
    <Style name="Northern"/>
    <Setting name="influence" value="70"/>
  </Community>
  <Community id="c2" name="Glenmorrow" colour="#d1495b">
    <Centre east="0.7" south="0.35"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="65"/>
  </Community>
  <Community id="c3" name="Ulvedal" colour="#17a398">
    <Centre east="0.5" south="0.75"/>
    <Style name="Northern"/>
    <Setting name="influence" value="65"/>
  </Community>
  <Viewing hour="17"/>
</Project>
