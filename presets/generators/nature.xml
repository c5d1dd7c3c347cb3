<?xml version="1.0" encoding="UTF-8"?>
<!-- The rocks, and what marks each resource. Everything reaches a little into the ground, for slopes.
     What is in proportion to its Height throughout is exported once, and placed by transforms. -->
<Library version="1">
  <Material name="Bark" colour="#75604a" pattern="bark"/>
  <!-- Solid greens, for plants that are modelled without cards. -->
  <Material name="Leaves1" colour="#5c8a3a"/>
  <Material name="Leaves2" colour="#6f9a3e"/>
  <Material name="Leaves3" colour="#4d7c3b"/>
  <Material name="Leaves4" colour="#8ca343"/>
  <Material name="Needles1" colour="#35613f"/>
  <Material name="Needles2" colour="#426e44"/>
  <Material name="Rock" colour="#b0aba0" pattern="rock" span="10"/>
  <Material name="WetRock" colour="#8a8882" pattern="rock" rough="0.6" span="10"/>
  <Material name="Ore" colour="#a66244" pattern="rock" span="10"/>

  <Class name="Outcrop" description="Tilted beds of bare rock">
    <Property name="Height" type="Number" default="6" min="2" max="14" unit="m"/>
    <Method name="BuildMesh">
      <For times="4" index="bed" material="@Rock">
        <Scope name="Rock" move="((bed - 1.5) * Height * 0.42, 0, Height * (vary('shift') - 0.5) * 0.6)" roll="-14"
               size="Height * (0.75, 0.35 + 0.6 * vary('rise'), 1.1 + 0.6 * vary('length'))" footing="Height * 0.6">
          <Cylinder sides="5" taper="0.62" smooth="false" omit="bottom"/>
        </Scope>
      </For>
    </Method>
  </Class>

  <Class name="Mine" description="A timbered adit in a mound, with a headframe, rails and a heap of ore">
    <Property name="Height" type="Number" default="7" min="5" max="10" unit="m"/>
    <Method name="BuildMesh">
      <Cylinder move="(0, 0, -3)" size="(15, 4, 11)" sides="7" taper="0.5" smooth="false" footing="4" omit="bottom"
                material="@Ore"/>
      <Frame move="(0, 0, 1)" size="(3, 2.8, 3.4)" footing="2" material="@Timber">
        <Box omit="bottom"/>
        <Rectangle side="front" move="(0, 0, 0.03)" size="(2.1, height - 0.5, 0)" material="@Shade"/>
      </Frame>
      <Cone move="(5, 0, 5)" size="(4.5, 1.8, 4)" sides="6" smooth="false" ground="stand" footing="1" material="@Iron"/>
      <Frame move="(0, 3.8, -3)" size="(2.6, Height * 0.7, 2.6)" material="@Timber">
        <GableRoof at="(0.5, 1, 0.5)" size="(3.6, 1.3, 3.6)" material="@Slate"/>
        <For times="4" index="leg">
          <Box at="(leg % 2, 0, floor(leg / 2))" size="(0.28, height, 0.28)" omit="top bottom"/>
        </For>
        <Scope name="Chip" at="(0.5, 0.72, 0.5)" size="(2, 0.2, 2)" pitch="90" material="@Iron">
          <Cylinder sides="10"/>
        </Scope>
      </Frame>
      <Scope name="Chip">
        <For times="2" index="rail" material="@Iron">
          <Box from="(rail - 0.5, 0, 2.7)" to="(rail - 0.5, 0, 9)" size="(width, 0.16, 0.1)" ground="follow"/>
        </For>
        <Frame move="(0, 0, 6.5)" size="(1.1, 1.1, 1.6)" ground="stand">
          <Box inset="(0, 0.12, 0)" material="@Timber"/>
          <HipRoof at="(0.5, 0.88, 0.5)" size="(1, 0.45, 1.5)" material="@Ore"/>
        </Frame>
      </Scope>
    </Method>
  </Class>

  <Class name="Boulder">
    <Property name="Height" type="Number" default="2" min="0.5" max="8" unit="m"/>
    <Property name="Finish" type="Material" default="@Rock"/>
    <Method name="BuildMesh">
      <Scope name="Rock" size="Height * (1.8 + random('length'), 0.7, 1.6)" roll="24 * random('lean') - 12"
             footing="Height * 0.7" material="Finish">
        <Lathe profile="[(0.9, 0, 0), (1, 0.55, 0), (0.72, 0.88, 0), (0.3, 1, 0)]" sides="6" smooth="false"
               omit="bottom"/>
        <Scope name="Chip" at="(0.95, 0.1, 0.7)" size="size * 0.6" turn="40">
          <Dome sides="5" rings="2" smooth="false" omit="bottom"/>
        </Scope>
      </Scope>
    </Method>
  </Class>

  <Node type="Boulder" name="OreBoulder">
    <Stage name="Rust">
      <Introduction>
        <Property name="Finish" type="Material" default="@Ore"/>
      </Introduction>
    </Stage>
  </Node>

  <Node type="Boulder" name="SeaRock">
    <Stage name="Wet">
      <Introduction>
        <Property name="Finish" type="Material" default="@WetRock"/>
      </Introduction>
    </Stage>
  </Node>

  <Lod level="1" class="Boulder, Mine">
    <Delete><Pointcut expression="->.Chip"/></Delete>
  </Lod>
  <Lod level="2" class="Boulder">
    <Substitute><Pointcut expression="->.Rock"><ExtrudeMethod method="Plant.Lump"/></Pointcut></Substitute>
  </Lod>
  <Lod level="3" class="Boulder, Outcrop">
    <Substitute>
      <Pointcut expression="->.Rock"><ExtrudeMethod method="Plain.Spike" size="size * 1.2"/></Pointcut>
    </Substitute>
  </Lod>
</Library>
