<?xml version="1.0" encoding="UTF-8"?>
<!-- Fragments that place themselves on any frame, for stages and aspects made in the Generators tab. -->
<Library version="1">
  <Material name="Snow" colour="#f4f7fb"/>
  <Material name="Cloth" colour="#b3362f"/>

  <Class name="Ornaments">
    <Method name="Lanterns" description="Lanterns on the front and the back. Suits a wall's Extrusion, or a Facade.">
      <Parameter name="Spacing" type="Number" default="5" description="Metres between lanterns"/>
      <Parameter name="Rise" type="Number" default="0.7" description="How high they hang: 0 is the foot and 1 the top"/>
      <Repeat axis="x" every="Spacing">
        <Call method="Lantern" side="front" at="(0.5, Rise, 0)"/>
        <Call method="Lantern" when="depth > 0" side="back" at="(0.5, Rise, 0)"/>
      </Repeat>
    </Method>
    <Method name="Lantern" description="One lantern on a bracket, out from the foot of the frame">
      <Box move="(0, 0.48, 0)" size="(0.05, 0.05, 0.42)" anchor="(0.5, 0, 0)" omit="back" material="@Iron"/>
      <Frame at="(0.5, 0, 0)" move="(0, 0, 0.36)" size="(0.24, 0.34, 0.24)">
        <Cylinder size="size * (0.7, 1, 0.7)" sides="4" taper="1.8" turn="45" smooth="false" omit="top bottom"
                  material="@Lamplight"/>
        <Box move="(0, -0.03, 0)" size="(0.16, 0.04, 0.16)" omit="top" material="@Iron"/>
        <Light at="(0.5, 0.5, 0.5)" colour="colour(@Lamplight)" range="7" candela="15"/>
        <HipRoof at="(0.5, 1, 0.5)" size="(0.36, 0.16, 0.36)" material="@Iron"/>
      </Frame>
    </Method>
    <Method name="Flag" description="A flag on top. Suits a Pole, a Tower or a Spire.">
      <Parameter name="Staff" type="Number" default="2.4" description="The height of its staff, in metres"/>
      <Parameter name="Colour" type="Material" default="@Cloth"/>
      <Frame at="(0.5, 1, 0.5)" size="(0.07, Staff, 0.07)">
        <Box footing="0.5" omit="bottom" material="@Iron"/>
        <Rectangle at="(1, 1, 0.5)" size="(Staff * 0.5, Staff * 0.3, 0)" anchor="(0, 1, 0.5)" both="true"
                   material="Colour"/>
      </Frame>
    </Method>
    <Method name="Ball" description="A stone ball on top. Suits a Pole.">
      <Parameter name="Diameter" type="Number" default="0.6" description="In metres"/>
      <Frame at="(0.5, 1, 0.5)" move="(0, Diameter * 0.45, 0)" size="Diameter * (1, 0.5, 1)">
        <Dome omit="bottom"/>
        <Dome pitch="180" omit="bottom"/>
      </Frame>
    </Method>
    <Method name="Snow" description="Snow on a roof. Suits a Roof.">
      <Faces kind="slope top"><Fill move="(0, 0, 0.08)" material="@Snow"/></Faces>
    </Method>
  </Class>
</Library>
