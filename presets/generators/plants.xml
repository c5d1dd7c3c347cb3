<?xml version="1.0" encoding="UTF-8"?>
<!-- The catalogue's bushes and ground cover. They are made of the parts in trees.xml, and keep their proportions. -->
<Library version="1">
  <Material name="LogMoss" colour="#6f9a3e"/>
  <Material name="StoolStem" colour="#e6d9b8"/>
  <Material name="StoolCap" colour="#c4452f" rough="0.45"/>
  <Material name="BushLeaves1" colour="#6b9848" pattern="leaves"/>
  <Material name="BushLeaves2" colour="#85a84b" pattern="leaves"/>
  <Material name="ThornLeaves1" colour="#869558" pattern="sprays"/>
  <Material name="ThornLeaves2" colour="#9a9c66" pattern="sprays"/>
  <Material name="HeatherBloom" colour="#a87c9e" pattern="sprays"/>
  <Material name="HeatherLeaves" colour="#868558" pattern="sprays"/>
  <Material name="CactusSkin" colour="#6fa068" pattern="bark"/>
  <Material name="ReedBlades1" colour="#7d9a4e" pattern="blades"/>
  <Material name="ReedBlades2" colour="#929e58" pattern="blades"/>
  <Material name="ReedHead" colour="#5f4230"/>
  <Material name="GrassBlades" colour="#ffffff" pattern="blades"/>
  <Material name="Stalks" colour="#7fa64c" pattern="blades"/>
  <Material name="Ears" colour="#e0bf66" pattern="blades"/>
  <Material name="LongGrass" colour="#afba5e" pattern="blades"/>
  <Material name="LavenderSpikes" colour="#9a88c0" pattern="blades"/>
  <Material name="FernFronds" colour="#7aa846" pattern="frond"/>
  <Material name="WhitePetals" colour="#fbf8ec" pattern="blossom"/>
  <Material name="YellowPetals" colour="#f7d23e" pattern="blossom"/>
  <Material name="RedPetals" colour="#e2503c" pattern="blossom"/>
  <Material name="BluePetals" colour="#8f92e6" pattern="blossom"/>
  <Material name="PinkPetals" colour="#ee7f9d" pattern="blossom"/>
  <Material name="Pebble" colour="#b3aea2" pattern="rock"/>

  <Class name="Bush">
    <Property name="Height" type="Number" default="2" min="0.3" max="6" unit="m"/>
    <Property name="Spread" type="Number" default="1.5" min="0.5" max="4" description="Its width over its height"/>
    <Property name="Leaves" type="Material" default="pick(random('leaves') * 2, @BushLeaves1, @BushLeaves2)"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Scope name="Crown" size="Height * (Spread, 1, Spread)" footing="Height * 0.25" material="Snowy ? @Rime : Leaves">
        <Call method="Plant.Mass" size="size * (0.72, 1, 0.72)"><ParameterMapping name="_cards" value="12"/></Call>
        <For times="3" index="bough">
          <Frame turn="bough * 120 + 60 * vary('way')">
            <Call method="Plant.Mass" at="(0.74, 0, 0.5)" size="size * (0.52 + 0.2 * vary('size'))">
              <ParameterMapping name="_cards" value="7"/>
            </Call>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>
  <Node type="Bush" name="Heather">
    <Stage name="Low">
      <Introduction>
        <Property name="Spread" type="Number" default="3"/>
        <Property name="Leaves" type="Material" default="pick(random('leaves') * 2, @HeatherBloom, @HeatherLeaves)"/>
      </Introduction>
    </Stage>
  </Node>

  <Class name="Thorn" description="Bare stems that fan out, each with a few grey leaves">
    <Property name="Height" type="Number" default="1.8" min="0.3" max="6" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Crown" size="Height * (2, 1, 2)"
             material="pick(random('leaves') * 2, @ThornLeaves1, @ThornLeaves2)">
        <For times="4" index="stem">
          <Frame turn="stem * 90 + 50 * vary('way')">
            <Call method="Plant.Limb" size="Height * (0.06, 0.9, 0.06)" roll="-34" material="@GreyBark"/>
            <Call method="Plant.Mass" at="(0.72, 0.08 + 0.28 * vary('rise'), 0.5)" size="size * (0.54, 0.64, 0.54)">
              <ParameterMapping name="_cards" value="6"/>
            </Call>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Cactus">
    <Property name="Height" type="Number" default="4" min="1" max="12" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.15, 1, 0.15)" footing="Height * 0.14" material="@CactusSkin">
        <Call method="Column"/>
      </Scope>
      <Scope name="Limbs" material="@CactusSkin">
        <For times="2" index="arm">
          <Frame move="(0, Height * (0.3 + 0.16 * arm + 0.08 * vary('rise')), 0)" turn="arm * 170">
            <Cylinder size="Height * (0.1, 0.25, 0.1)" roll="-78" sides="5" omit="bottom"/>
            <Call method="Column" move="(Height * 0.21, 0, 0)"
                  size="Height * (0.11, 0.26 + 0.12 * vary('reach'), 0.11)"/>
          </Frame>
        </For>
      </Scope>
    </Method>
    <Method name="Column">
      <Cylinder size="(width, height - width * 0.5, depth)" sides="7" omit="top"/>
      <Dome size="width * (1, 0.5, 1)" anchor="(0.5, 1, 0.5)" sides="7" rings="2" omit="bottom"/>
    </Method>
  </Class>

  <Class name="Reeds" description="A stand of blades, some with a brown head">
    <Property name="Height" type="Number" default="2.2" min="0.5" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Blades" size="Height * (2.2, 1, 2.2)"
             material="pick(random('blades') * 2, @ReedBlades1, @ReedBlades2)">
        <For times="9" index="clump">
          <Frame turn="clump * 137.5">
            <Frame at="(0.5 + 0.13 * sqrt(clump), 0, 0.5)" size="Height * (0.62, 0.7 + 0.3 * vary('rise'), 0.62)"
                   footing="Height * 0.1">
              <Tuft/>
              <Cylinder when="clump % 2 == 0" at="(0.5, 0.7, 0.5)" size="Height * (0.018, 0.09, 0.018)" sides="4"
                        material="@ReedHead"/>
            </Frame>
          </Frame>
        </For>
      </Scope>
    </Method>
    <Method name="Few">
      <Parameter name="_cards" type="Number" default="5"/>
      <Tuft cards="_cards" size="size * (0.9, 0.9, 0.9)" footing="height * 0.1"/>
    </Method>
  </Class>

  <Class name="GrassTuft" description="White blades, which take the colour of the ground">
    <Property name="Height" type="Number" default="0.4" min="0.05" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Tuft size="Height * (2.3, 1, 2.3)" material="@GrassBlades"/>
    </Method>
  </Class>

  <Class name="Sedge" description="One clump of reeds">
    <Property name="Height" type="Number" default="1.2" min="0.05" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Tuft size="Height * (0.8, 1, 0.8)" cards="4" material="pick(random('blades') * 2, @ReedBlades1, @ReedBlades2)"/>
    </Method>
  </Class>

  <Class name="Corn" description="A crop's stalks, which stand through the raised surface of a field">
    <Property name="Height" type="Number" default="1.3" min="0.05" max="5" unit="m"/>
    <Property name="Stalk" type="Material" default="@Ears"/>
    <Method name="BuildMesh">
      <Tuft move="(0, Height * 0.15, 0)" size="Height * 0.85 * (1, 1, 1)" material="Stalk"/>
    </Method>
  </Class>
  <Node type="Corn" name="Meadow">
    <Stage name="Colour">
      <Introduction><Property name="Stalk" type="Material" default="@LongGrass"/></Introduction>
    </Stage>
  </Node>
  <Node type="Corn" name="Lavender">
    <Stage name="Colour">
      <Introduction><Property name="Stalk" type="Material" default="@LavenderSpikes"/></Introduction>
    </Stage>
  </Node>

  <Class name="Cabbage" description="A leafy crop">
    <Property name="Height" type="Number" default="0.9" min="0.05" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Leaves move="(0, Height * 0.2, 0)" size="Height * (1, 0.8, 1)" cards="3" material="@BushLeaves2"/>
    </Method>
  </Class>

  <Class name="Fern" description="A shuttlecock of fronds">
    <Property name="Height" type="Number" default="0.7" min="0.05" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Fronds move="(0, Height * -0.8, 0)" size="Height * (2.2, 1.9, 2.2)" cards="7" material="@FernFronds"/>
    </Method>
  </Class>

  <Class name="Daisies" description="Flowers among their stalks">
    <Property name="Height" type="Number" default="0.45" min="0.05" max="5" unit="m"/>
    <Property name="Petals" type="Material" default="@WhitePetals"/>
    <Method name="BuildMesh">
      <Tuft size="Height * (1.3, 0.9, 1.3)" cards="2" material="@Stalks"/>
      <Leaves move="(0, Height * 0.5, 0)" size="Height * (1.1, 0.5, 1.1)" cards="3" material="Petals"/>
    </Method>
  </Class>
  <Node type="Daisies" name="Buttercups">
    <Stage name="Colour">
      <Introduction><Property name="Petals" type="Material" default="@YellowPetals"/></Introduction>
    </Stage>
  </Node>
  <Node type="Daisies" name="Poppies">
    <Stage name="Colour">
      <Introduction><Property name="Petals" type="Material" default="@RedPetals"/></Introduction>
    </Stage>
  </Node>
  <Node type="Daisies" name="Bluebells">
    <Stage name="Colour">
      <Introduction><Property name="Petals" type="Material" default="@BluePetals"/></Introduction>
    </Stage>
  </Node>

  <Class name="Stones" description="A stone and two chips">
    <Property name="Height" type="Number" default="0.2" min="0.05" max="5" unit="m"/>
    <Method name="BuildMesh">
      <For times="3" index="stone" material="@Pebble">
        <Dome move="Height * stone * (1.5 * vary('east'), 0, 1.6 * vary('south') - 0.8)" turn="90 * vary('turn')"
              size="Height * (2.2, 1, 1.6) / (1 + stone)" roll="24 * vary('lean') - 12" footing="Height * 0.3" sides="5"
              rings="2" smooth="false" omit="bottom"/>
      </For>
    </Method>
  </Class>

  <Class name="FallenBough" description="A mossy log with a broken branch">
    <Property name="Height" type="Number" default="0.4" min="0.05" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Frame move="Height * (0, 0.33, -4)" size="Height * (1, 8, 1)" pitch="90" material="@Bark">
        <Cylinder sides="7" taper="0.7"/>
        <Cylinder move="(0, Height * -0.02, 0)" size="(width * 0.84, 0.1, depth * 0.84)" sides="7"
                  material="@DeadWood"/>
        <Cylinder at="(0.5, 0.55, 0.5)" size="Height * (0.4, 2.4, 0.4)" pitch="-42" roll="25" sides="5" taper="0.5"/>
      </Frame>
      <Dome move="Height * (0, 0.55, -1)" size="Height * (0.85, 0.32, 3.2)" sides="6" rings="2" omit="bottom"
            material="@LogMoss"/>
    </Method>
  </Class>

  <Class name="Toadstools" description="Three, with red caps">
    <Property name="Height" type="Number" default="0.2" min="0.05" max="5" unit="m"/>
    <Method name="BuildMesh">
      <For times="3" index="stool">
        <Frame move="Height * stool * (0.8, 0, 1.6 * vary('south') - 0.8)"
               size="Height * (1, 1, 1) / (1 + 0.4 * stool)">
          <Cylinder size="size * (0.2, 0.7, 0.2)" sides="4" footing="0.05" omit="top bottom" material="@StoolStem"/>
          <Dome at="(0.5, 0.65, 0.5)" size="size * (0.9, 0.35, 0.9)" sides="6" rings="2" material="@StoolCap"/>
        </Frame>
      </For>
    </Method>
  </Class>

  <Lod level="1" class="Bush, Thorn">
    <Substitute>
      <Pointcut expression="->.Crown">
        <ExtrudeMethod method="Plant.Cards"><ParameterMapping name="_cards" value="7"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="1" class="Reeds">
    <Substitute><Pointcut expression="->.Blades"><ExtrudeMethod method="Reeds.Few"/></Pointcut></Substitute>
  </Lod>
  <Lod level="2" class="Bush, Thorn">
    <Substitute><Pointcut expression="->.Crown"><ExtrudeMethod method="Plant.Cards"/></Pointcut></Substitute>
  </Lod>
  <Lod level="2" class="Reeds">
    <Substitute>
      <Pointcut expression="->.Blades">
        <ExtrudeMethod method="Reeds.Few"><ParameterMapping name="_cards" value="2"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="Cactus">
    <Delete><Pointcut expression="->.Limbs"/></Delete>
    <Substitute><Pointcut expression="->.Trunk"><ExtrudeMethod method="Plant.Lump"/></Pointcut></Substitute>
  </Lod>

  <Lod level="physics" class="Bush, Thorn">
    <Delete><Pointcut expression="->.Crown"/></Delete>
  </Lod>
  <Lod level="physics" class="Reeds">
    <Delete><Pointcut expression="->.Blades"/></Delete>
  </Lod>
  <Lod level="physics" class="Cactus">
    <Delete><Pointcut expression="->.Limbs"/></Delete>
  </Lod>
</Library>
