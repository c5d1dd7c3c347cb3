<?xml version="1.0" encoding="UTF-8"?>
<!-- What stands where snow lies. It changes properties and no scopes, so every level of detail has it. -->
<Library version="1">
  <Material name="RoofSnow" colour="#eef2f5"/>
  <Material name="SnowyHedge" colour="#b4c2bf"/>

  <Aspect name="Snow" weather="snow">
    <Stage name="Snowfall">
      <Introduction>
        <Property name="RoofFinish" type="Material" default="@RoofSnow"/>
        <Property name="DomeFinish" type="Material" default="@RoofSnow"/>
        <Property name="HedgeFinish" type="Material" default="@SnowyHedge"/>
        <Property name="Snowy" type="Boolean" default="true"/>
      </Introduction>
    </Stage>
  </Aspect>
</Library>
