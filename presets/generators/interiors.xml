<?xml version="1.0" encoding="UTF-8"?>
<!--
How the inside of an enterable building is built. A style's rooms weave both methods into it: Line is part of level 0,
and Build is the interior. The planner decides where everything goes, and each Indoors loop draws one kind of part.
-->
<Library version="1">
  <Material name="Limewash" colour="#eee3cb" pattern="plaster"/>
  <Material name="Floorboards" colour="#a67c52" pattern="planks"/>
  <Material name="FloorSlabs" colour="#b0a48e" pattern="masonry" span="3.2"/>
  <Material name="Joinery" colour="#7d5636" pattern="planks"/>
  <Material name="Soot" colour="#1f1b19"/>
  <Material name="Flame" colour="#ffb347" glows="true"/>

  <Class name="Interiors">
    <Property name="InnerWallFinish" type="Material" default="@Limewash"/>
    <Property name="CeilingFinish" type="Material" default="@Floorboards"/>
    <Property name="FloorFinish" type="Material" default="@Floorboards"/>
    <Property name="GroundFloorFinish" type="Material" default="@FloorSlabs"/>
    <Property name="JoineryFinish" type="Material" default="@Joinery"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Property name="DoorAt" type="Vector"/>
    <Property name="BeamSpacing" type="Number" default="1.2" min="0" max="8" unit="m" description="0 for no beams"/>
    <Property name="Wainscot" type="Number" default="0.85" min="0" max="2" unit="m"
              description="The height of the panelling or the skirting"/>

    <Method name="Line" description="What is seen through a door or a window before the interior is inflated">
      <Wear/>
      <Indoors kind="lining"><Scope name="Lining" material="InnerWallFinish"><Fill/></Scope></Indoors>
      <Indoors kind="ground"><Scope name="Flooring" material="GroundFloorFinish"><Fill/></Scope></Indoors>
      <Indoors kind="ledge"><Scope name="Flooring" material="FloorFinish"><Fill/></Scope></Indoors>
      <Indoors kind="soffit"><Scope name="Ceiling" material="CeilingFinish"><Fill/></Scope></Indoors>
      <Indoors kind="entrance">
        <Box size="(width, 0, depth)" footing="0.15" omit="bottom left right front back" material="BaseFinish"/>
        <Scope name="Ornament" when="width below 2.6" side="front" material="DoorFinish">
          <For times="width above 1.4 ? 2 : 1" index="leaf" count="leaves">
            <Box at="(leaf, 0, 0)" size="(0.05, min(height, 2.9) - 0.04, min(width / leaves, 1.15))"
                 anchor="(1 - leaf, 0, 0)"/>
          </For>
        </Scope>
      </Indoors>
      <Indoors kind="stoop">
        <!-- The front door has steps of its own. -->
        <Let name="drop" value="position().y"/>
        <Frame move="(0, 0, 1)" ground="stand"><Set name="drop" value="drop - position().y"/></Frame>
        <Call method="Construction.Doorsteps" when="drop above 0.25 and length(position() - DoorAt) above 1">
          <ParameterMapping name="StepsHeight" value="min(drop, 8)"/>
          <ParameterMapping name="_breadth" value="width + 0.5"/>
        </Call>
      </Indoors>
    </Method>

    <Method name="Build">
      <Indoors kind="floor"><Scope name="Flooring" material="FloorFinish"><Fill/></Scope></Indoors>
      <Indoors kind="ceiling"><Scope name="Ceiling" material="CeilingFinish"><Fill/></Scope></Indoors>
      <Indoors kind="partition"><Scope name="Partition" material="InnerWallFinish"><Box/></Scope></Indoors>
      <Indoors kind="stairs"><Call method="Staircase" material="JoineryFinish"/></Indoors>
      <Indoors kind="railing"><Call method="Banister" material="JoineryFinish"/></Indoors>
      <Indoors kind="hearth"><Call method="Fireplace" material="BaseFinish"/></Indoors>
      <Indoors kind="flue">
        <Scope name="ChimneyBreast" material="BaseFinish"><Box omit="top bottom"/></Scope>
      </Indoors>
      <Indoors kind="arcade"><Call method="Arcade" material="InnerWallFinish"/></Indoors>
      <Scope name="Detail" material="JoineryFinish">
        <Indoors kind="beam" every="BeamSpacing" when="BeamSpacing above 0">
          <Scope name="Joist" size="(width, 0, BeamSpacing * 0.13)" footing="0.05 + BeamSpacing * 0.1">
            <Box omit="top"/>
          </Scope>
        </Indoors>
        <Indoors kind="doorway"><Call method="Architrave"/></Indoors>
        <Indoors kind="window"><Call method="WindowBoard"/></Indoors>
        <Indoors kind="skirting" when="Wainscot above 0"><Call method="Panelling"/></Indoors>
      </Scope>
    </Method>

    <Method name="Staircase" description="Up on the left to a landing at the back, and on up on the right">
      <Let name="front" value="depth / 2"/>
      <Let name="back" value="1 - depth / 2"/>
      <Let name="half" value="height / 2"/>
      <Box move="(0, half, 0)" size="(width, 0, 1)" anchor="(0.5, 0, 0)" footing="0.2"/>
      <Call method="Flight" from="(-width / 4, 0, front)" to="(-width / 4, half, back)" size="(width, half, 1.04)"/>
      <Call method="Flight" from="(width / 4, half, back)" to="(width / 4, height, front)" size="(width, half, 1.04)"/>
      <For times="2" index="hand">
        <Let name="side" value="(hand - 0.5) * (width - 0.06)"/>
        <Call method="Banister" from="(side, half, back)" to="(side, half, -front)" size="(width, 1, 0)"/>
        <Scope name="Detail">
          <Box move="(side, 0, back)" size="(0.11, half + 1.08, 0.11)" omit="bottom"/>
          <Box move="(side, 0, 0.06 - front)" size="(0.11, half + 1.08, 0.11)" omit="bottom"/>
        </Scope>
      </For>
      <Call method="Banister" move="(0, half, 0.04 - front)" size="(width, 1, 0)"/>
      <Scope name="Detail"><Box move="(0, 0, back)" size="(0.12, half + 1.1, 0.12)" omit="bottom"/></Scope>
    </Method>

    <Method name="Flight" description="The frame's X leans up it, and its height is the rise. One walks on the slope.">
      <Let name="steps" value="ceil(height / 0.2)"/>
      <Let name="riser" value="height / steps"/>
      <Box size="(width, 0, depth)" footing="0.2"/>
      <Scope name="Detail">
        <Repeat axis="x" every="width / steps">
          <Let name="tread" value="width"/>
          <Box upright="true" move="(0, -riser / 2, 0)" size="(tread, riser, depth - 0.02)" omit="bottom right"
               material="FloorFinish"/>
        </Repeat>
      </Scope>
      <For times="2" index="hand">
        <Call method="Banister" at="(0.5, 0, 0.02 + 0.96 * hand)" size="(width, 1, 0)"/>
      </For>
    </Method>

    <Method name="Banister">
      <Box size="(width, 0.07, 0.07)" anchor="(0.5, 1, 0.5)"/>
      <Scope name="Detail">
        <Repeat axis="x" every="0.26"><Box size="(0.04, height - 0.06, 0.04)" omit="top bottom"/></Repeat>
      </Scope>
    </Method>

    <Method name="Fireplace" description="The frame reaches the ceiling">
      <Let name="mouth" value="1.15"/>
      <For times="2" index="hand"><Box size="(0.26, mouth, depth)" anchor="(hand, 0, 0.5)" omit="top bottom"/></For>
      <Box move="(0, mouth, 0)" size="(width, 0.3, depth)"/>
      <Box move="(0, mouth + 0.3, 0)" size="(width - 0.35, height - mouth - 0.3, depth - 0.15)" anchor="(0.5, 0, 0)"
           omit="top bottom"/>
      <Box size="(width - 0.52, mouth, depth - 0.55)" anchor="(0.5, 0, 0)" omit="top bottom left right"
           tint="(0.4, 0.36, 0.34)"/>
      <Scope name="Detail" at="(0.5, 0, 1)" size="(width - 0.52, 0.05, 0.55)" anchor="(0.5, 0, 1)">
        <Box omit="bottom" material="@Soot"/>
        <Box move="(0, mouth + 0.28, 0.26)" size="(width + 0.66, 0.09, 0.2)" material="JoineryFinish"/>
        <For times="3" index="log">
          <Cylinder move="(0.35, 0.12 + 0.09 * (log % 2), 0.13 * log - 0.13)" size="(0.13, 0.7, 0.13)" roll="90"
                    sides="6" material="@Bark"/>
        </For>
        <For times="5" index="tongue">
          <Cone move="(0.12 * tongue - 0.24, 0.16, 0.14 * vary('deep') - 0.05)" sides="4" omit="bottom"
                size="(0.2, 0.5 - 0.11 * abs(tongue - 2) + 0.1 * vary('tall'), 0.16)" material="@Flame"/>
        </For>
        <Light move="(0, 0.6, 0.55)" colour="colour(@Flame)" range="6" candela="9"/>
        <Socket name="Fire" move="(0, 0.15, 0)"/>
      </Scope>
    </Method>

    <Method name="Arcade" description="One arch, between two half piers">
      <Let name="through" value="depth"/>
      <Wall side="front" thickness="through">
        <Opening form="pointed" size="(width - 0.8, height * 0.9, 0)">
          <Scope name="Detail" move="(0, 0, reveal())" material="BaseFinish">
            <Rim breadth="0.22" out="0.06" omit="bottom"/>
          </Scope>
        </Opening>
      </Wall>
    </Method>

    <Method name="Architrave" description="The frame fills the doorway">
      <For times="2" index="hand">
        <Box at="(hand, 0, 0.5)" move="((hand - 0.5) * 0.07, 0, 0)" size="(0.1, height, depth + 0.08)"
             omit="top bottom"/>
      </For>
      <Box move="(0, height - 0.015, 0)" size="(width + 0.24, 0.12, depth + 0.1)"/>
    </Method>

    <Method name="WindowBoard" description="The frame fills the reveal. Its back is the pane.">
      <Box move="(0, -0.03, 0)" size="(width + 0.12, 0.05, depth + 0.05)" anchor="(0.5, 0, 0)" omit="back"/>
      <Frame at="(0.5, 0, 0)" size="(width, height, 0.04)" anchor="(0.5, 0, 0)">
        <Repeat axis="x" every="min(width / 2, 1.5)" index="light">
          <Box when="light above 0" at="(0, 0, 0.5)" size="(0.05, height, depth)" omit="back top bottom"/>
        </Repeat>
        <Box when="width below 2" move="(0, height * 0.62, 0)" size="(width, 0.05, 0.03)" omit="back left right"/>
      </Frame>
    </Method>

    <Method name="Panelling" description="The frame is a stretch of wall, as high as its lowest sill">
      <Frame size="(width, min(Wainscot, height - 0.06), 0.025)" anchor="(0.5, 0, 0)">
        <Box omit="back bottom"/>
        <Box when="height above 0.4" at="(0.5, 1, 0)" size="(width, 0.05, 0.04)" anchor="(0.5, 0, 0)" omit="back"
             tint="(0.8, 0.8, 0.8)"/>
      </Frame>
    </Method>
  </Class>
</Library>
