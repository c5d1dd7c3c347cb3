<?xml version="1.0" encoding="UTF-8"?>
<Project version="2" name="The Long Vale" seed="3">
  <Terrain base="valley" island="false">
    <Setting name="width" value="5120"/>
    <Setting name="depth" value="3072"/>
    <Setting name="samples" value="641"/>
    <Setting name="spacing" value="60"/>
    <Setting name="peak" value="520"/>
    <Setting name="flattening" value="1.9"/>
    <Setting name="rivers" value="70"/>
    <Setting name="lakes" value="25"/>
    <Setting name="woodland" value="44"/>
    <Colours>
      <Band from="0" colour="#c9c08e"/>
      <Band from="0.001" colour="#93ab52"/>
      <Band from="0.2" colour="#8a9447"/>
      <Band from="0.75" colour="#8f8a6c"/>
      <Band from="1" colour="#9a947f"/>
    </Colours>
  </Terrain>
  <Climate>
    <Setting name="northTemperature" value="13"/>
    <Setting name="southTemperature" value="15"/>
    <Setting name="cooling" value="12"/>
    <Setting name="rainfall" value="760"/>
    <Setting name="rainShadow" value="25"/>
  </Climate>
  <Community id="c1" name="Lysmarch" colour="#d1495b">
    <Centre east="0.22" south="0.5"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="55"/>
    <Setting name="settlement" value="35"/>
  </Community>
  <Community id="c2" name="Valdoro" colour="#edae49">
    <Centre east="0.55" south="0.5"/>
    <Style name="Southern"/>
    <Setting name="influence" value="65"/>
    <Setting name="settlement" value="35"/>
  </Community>
  <Community id="c3" name="Eastwend" colour="#17a398">
    <Centre east="0.84" south="0.5"/>
    <Style name="Timbered"/>
    <Setting name="influence" value="50"/>
    <Setting name="settlement" value="35"/>
  </Community>
  <Viewing hour="17.3"/>
</Project>
