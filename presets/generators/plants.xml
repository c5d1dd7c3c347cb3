<?xml version="1.0" encoding="UTF-8"?>
<!--
  The catalogue's species, apart from those in nature.xml. Each is in proportion to its Height throughout, so it is
  exported once and placed by transforms. Snowy is set by the aspect in snow.xml.
-->
<Library version="1">
  <Material name="BirchBark" colour="#ddd8c9"/>
  <Material name="PineBark" colour="#86583a"/>
  <Material name="GreyBark" colour="#6f6050"/>
  <Material name="DeadWood" colour="#8a7d6c"/>
  <Material name="BirchLeaves1" colour="#8fb04a"/>
  <Material name="BirchLeaves2" colour="#a9b548"/>
  <Material name="PoplarLeaves" colour="#69983d"/>
  <Material name="WillowLeaves1" colour="#8ca95c"/>
  <Material name="WillowLeaves2" colour="#769a54"/>
  <Material name="OliveLeaves1" colour="#7f9263"/>
  <Material name="OliveLeaves2" colour="#6c8355"/>
  <Material name="AcaciaLeaves" colour="#768b3c"/>
  <Material name="SpruceNeedles1" colour="#2c573e"/>
  <Material name="SpruceNeedles2" colour="#376245"/>
  <Material name="PineNeedles" colour="#40703f"/>
  <Material name="CypressNeedles" colour="#335b37"/>
  <Material name="FrostedNeedles" colour="#7c9a90"/>
  <Material name="BushLeaves1" colour="#578440"/>
  <Material name="BushLeaves2" colour="#6f9442"/>
  <Material name="ThornLeaves1" colour="#6b7a44"/>
  <Material name="ThornLeaves2" colour="#7d8052"/>
  <Material name="HeatherBloom" colour="#86647e"/>
  <Material name="HeatherLeaves" colour="#6d6c48"/>
  <Material name="CactusSkin" colour="#5c8d58"/>
  <Material name="ReedBlades1" colour="#748f42"/>
  <Material name="ReedBlades2" colour="#8e9850"/>
  <Material name="ReedBed" colour="#5f7539"/>
  <Material name="ReedHead" colour="#5f4230"/>
  <Material name="RedStone" colour="#b06a43"/>
  <Material name="WhiteQuartz" colour="#dcd6c4"/>
  <Material name="NativeGold" colour="#f0c02c" metal="0.6" rough="0.35"/>
  <Material name="WetClay" colour="#a8663f"/>
  <Material name="FiredClay" colour="#b5533a" pattern="masonry"/>
  <Material name="Rime" colour="#eef2f5"/>

  <Class name="Plant" description="The parts that plants are made of. Each fills the frame.">
    <Method name="Stem">
      <Cylinder sides="4" taper="0.55" footing="height * 0.25" omit="top bottom"/>
    </Method>
    <Method name="Limb">
      <Cone sides="3" smooth="false" omit="bottom"/>
    </Method>
    <Method name="Tuft" description="A mass of leaves that is widest at the share _waist of its height">
      <Parameter name="_sides" type="Number" default="6"/>
      <Parameter name="_waist" type="Number" default="0.36"/>
      <Split axis="y">
        <Part stretch="_waist">
          <Cylinder size="size * (0.5, 1, 0.5)" sides="_sides" taper="2" smooth="false" omit="top"/>
        </Part>
        <Part stretch="1 - _waist"><Dome sides="_sides" rings="2" smooth="false" omit="bottom"/></Part>
      </Split>
    </Method>
    <Method name="Cushion">
      <Dome sides="5" rings="2" smooth="false" footing="height * 0.3" omit="bottom"/>
    </Method>
    <Method name="Lump" description="A crown from far away">
      <Dome size="size * (1.05, 1, 1.05)" sides="4" rings="2" footing="height * 0.14" omit="bottom"/>
    </Method>
    <Method name="Peak" description="A conifer or a tussock from far away">
      <Parameter name="_sides" type="Number" default="4"/>
      <Cone sides="_sides" smooth="false" footing="height * 0.14" omit="bottom"/>
    </Method>
  </Class>

  <Class name="Birch">
    <Property name="Height" type="Number" default="12" min="3" max="25" unit="m"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Frame roll="8 * random('lean') - 4">
        <Scope name="Trunk" size="Height * (0.04, 0.6, 0.04)" material="@BirchBark"><Call method="Plant.Stem"/></Scope>
        <Scope name="Crown" move="(0, Height * 0.28, 0)" size="Height * (0.46, 0.72, 0.46)"
               material="Snowy ? @Rime : pick(random('leaves') * 1.4, @BirchLeaves1, @BirchLeaves2)">
          <Call method="Plant.Tuft" size="size * (0.66, 0.6, 0.66)" anchor="(0.5, 1, 0.5)"/>
          <For times="3" index="bough">
            <Frame turn="bough * 120 + 50 * vary('way')">
              <Call method="Plant.Tuft" at="(0.72, 0.04 + 0.14 * bough, 0.5)" size="size * (0.58, 0.42, 0.58)">
                <ParameterMapping name="_sides" value="5"/>
              </Call>
            </Frame>
          </For>
        </Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="Poplar">
    <Property name="Height" type="Number" default="18" min="3" max="30" unit="m"/>
    <Property name="Leaves" type="Material" default="@PoplarLeaves"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.04, 0.25, 0.04)" material="@GreyBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Crown" move="(0, Height * 0.1, 0)" size="Height * (0.26, 0.9, 0.26)" material="Leaves">
        <Call method="Plant.Tuft" size="size * (0.85, 1, 0.85)"><ParameterMapping name="_waist" value="0.22"/></Call>
        <For times="2" index="side">
          <Call method="Plant.Tuft" at="(0.36 + 0.28 * side, 0.04 + 0.12 * side, 0.5)" size="size * (0.72, 0.58, 0.72)"
                turn="30">
            <ParameterMapping name="_sides" value="5"/>
          </Call>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Cypress">
    <Property name="Height" type="Number" default="12" min="3" max="25" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.035, 0.15, 0.035)" material="@GreyBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Crown" move="(0, Height * 0.06, 0)" size="Height * (0.22, 0.94, 0.22)" material="@CypressNeedles">
        <Split axis="y">
          <Part stretch="0.2">
            <Cylinder size="size * (0.5, 1, 0.5)" sides="6" taper="2" smooth="false" omit="top"/>
          </Part>
          <Part stretch="0.4"><Cylinder sides="6" taper="0.78" smooth="false" omit="top bottom"/></Part>
          <Part stretch="0.4"><Cone size="size * (0.78, 1, 0.78)" sides="6" smooth="false" omit="bottom"/></Part>
        </Split>
      </Scope>
    </Method>
  </Class>

  <Class name="Willow" description="A wide crown, from whose rim the branches hang">
    <Property name="Height" type="Number" default="9" min="3" max="20" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.11, 0.55, 0.11)" material="@GreyBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Crown" move="(0, Height * 0.16, 0)" size="Height * (1, 0.84, 1)"
             material="pick(random('leaves') * 2, @WillowLeaves1, @WillowLeaves2)">
        <Call method="Plant.Tuft" size="size * (0.8, 0.62, 0.8)" anchor="(0.5, 1, 0.5)"/>
        <For times="6" index="bough">
          <Frame turn="bough * 60 + 25 * vary('way')">
            <Call method="Plant.Tuft" at="(0.84, 0.12 * vary('hang'), 0.5)" size="size * (0.32, 0.72, 0.36)">
              <ParameterMapping name="_sides" value="4"/>
              <ParameterMapping name="_waist" value="0.62"/>
            </Call>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Olive">
    <Property name="Height" type="Number" default="6" min="2" max="14" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.11, 0.55, 0.11)" material="@GreyBark">
        <For times="2" index="fork"><Call method="Plant.Stem" roll="fork * 40 - 18"/></For>
      </Scope>
      <Scope name="Crown" move="(0, Height * 0.36, 0)" size="Height * (1.1, 0.64, 1.1)"
             material="pick(random('leaves') * 2, @OliveLeaves1, @OliveLeaves2)">
        <For times="4" index="bough">
          <Frame turn="bough * 90 + 40 * vary('way')">
            <Call method="Plant.Tuft" at="(0.7, 0.3 * vary('rise'), 0.5)" size="size * (0.56, 0.7, 0.56)">
              <ParameterMapping name="_sides" value="5"/>
            </Call>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Acacia" description="A forked trunk under flat plates of leaves">
    <Property name="Height" type="Number" default="8" min="3" max="18" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.06, 0.86, 0.06)" material="@GreyBark">
        <For times="3" index="fork">
          <Frame turn="fork * 120"><Call method="Plant.Stem" roll="-18" size="size * (1, 1 - fork * 0.07, 1)"/></Frame>
        </For>
      </Scope>
      <Scope name="Crown" move="(0, Height * 0.68, 0)" size="Height * (1.25, 0.32, 1.25)" material="@AcaciaLeaves">
        <For times="3" index="fork">
          <Frame turn="fork * 120">
            <Call method="Plant.Tuft" at="(0.7, 0.36 - fork * 0.18, 0.5)" size="size * (0.66, 0.62, 0.66)"/>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Spruce">
    <Property name="Height" type="Number" default="15" min="2" max="35" unit="m"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Property name="Needles" type="Material" default="pick(random('needles') * 2, @SpruceNeedles1, @SpruceNeedles2)"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.045, 0.25, 0.045)" material="@GreyBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Crown" move="(0, Height * 0.1, 0)" size="Height * (0.46, 0.9, 0.46)"
             material="Snowy ? @FrostedNeedles : Needles">
        <For times="4" index="tier">
          <Frame move="(0, tier * height * 0.21, 0)" size="size * (1 - tier * 0.2, 0.38, 1 - tier * 0.2)"
                 turn="tier * 25">
            <Cone sides="6" smooth="false" material="Needles"/>
            <Cone when="Snowy" at="(0.5, 0.24, 0.5)" size="size * 0.8" sides="6" smooth="false" omit="bottom"
                  material="@Rime"/>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Pine" description="A tall bare trunk, with its needles in plates at the top">
    <Property name="Height" type="Number" default="16" min="3" max="35" unit="m"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.045, 0.85, 0.045)" material="@PineBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Crown" move="(0, Height * 0.46, 0)" size="Height * (0.52, 0.54, 0.52)"
             material="Snowy ? @FrostedNeedles : @PineNeedles">
        <For times="4" index="bough">
          <Frame turn="bough * 140 + 40 * vary('way')">
            <Frame at="(0.72 - bough * 0.07, bough * 0.19, 0.5)" size="size * (0.72, 0.4, 0.72)">
              <Dome sides="6" rings="2" smooth="false" material="@PineNeedles"/>
              <Dome when="Snowy" at="(0.5, 0.32, 0.5)" size="size * (0.86, 0.76, 0.86)" sides="6" rings="2"
                    smooth="false"
                    omit="bottom" material="@Rime"/>
            </Frame>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="DeadTree">
    <Property name="Height" type="Number" default="7" min="2" max="20" unit="m"/>
    <Method name="BuildMesh">
      <Frame roll="14 * random('lean') - 7" material="@DeadWood">
        <Scope name="Trunk" size="Height * (0.09, 1, 0.09)" footing="Height * 0.14">
          <Cone sides="4" smooth="false" omit="bottom"/>
        </Scope>
        <Scope name="Limbs">
          <For times="5" index="limb">
            <Frame move="(0, Height * (0.28 + limb * 0.1), 0)" turn="limb * 137 + 40 * vary('way')">
              <Frame size="Height * (0.04, 0.44 - limb * 0.05, 0.04)" roll="40 + 25 * vary('droop')">
                <Call method="Plant.Limb"/>
                <Call method="Plant.Limb" at="(0.5, 0.45, 0.5)" size="size * 0.55" roll="-42"/>
              </Frame>
            </Frame>
          </For>
        </Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="Bush">
    <Property name="Height" type="Number" default="2" min="0.3" max="6" unit="m"/>
    <Property name="Spread" type="Number" default="1.5" min="0.5" max="4" description="Its width over its height"/>
    <Property name="Leaves" type="Material" default="pick(random('leaves') * 2, @BushLeaves1, @BushLeaves2)"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Scope name="Crown" size="Height * (Spread, 1, Spread)" material="Snowy ? @Rime : Leaves">
        <Call method="Plant.Cushion" size="size * (0.7, 1, 0.7)"/>
        <For times="3" index="bough">
          <Frame turn="bough * 120 + 60 * vary('way')">
            <Call method="Plant.Cushion" at="(0.76, 0, 0.5)" size="size * (0.46 + 0.2 * vary('size'))"
                  material="Leaves"/>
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
            <Call method="Plant.Limb" size="Height * (0.08, 0.9, 0.08)" roll="-34" material="@GreyBark"/>
            <Call method="Plant.Tuft" at="(0.72, 0.14 + 0.3 * vary('rise'), 0.5)" size="size * (0.52, 0.56, 0.52)">
              <ParameterMapping name="_sides" value="4"/>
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
      <Cylinder size="(width, height - width * 0.5, depth)" sides="6" smooth="false" omit="top"/>
      <Dome size="width * (1, 0.5, 1)" anchor="(0.5, 1, 0.5)" sides="6" rings="2" smooth="false" omit="bottom"/>
    </Method>
  </Class>

  <Class name="Reeds" description="A stand of blades, some with a brown head">
    <Property name="Height" type="Number" default="2.2" min="0.5" max="5" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Blades" size="Height * (3, 1, 3)" material="pick(random('blades') * 2, @ReedBlades1, @ReedBlades2)">
        <For times="64" index="blade">
          <Frame turn="blade * 137.5">
            <Frame at="(0.5 + 0.06 * sqrt(blade), 0, 0.5)" size="Height * (0.075, 0.6 + 0.4 * vary('rise'), 0.075)"
                   roll="-16 * vary('lean')" footing="Height * 0.15">
              <Call method="Plant.Limb"/>
              <Cylinder when="blade % 9 == 0" at="(0.5, 0.8, 0.5)" size="Height * (0.04, 0.12, 0.04)" sides="3"
                        omit="bottom" material="@ReedHead"/>
            </Frame>
          </Frame>
        </For>
      </Scope>
    </Method>
    <Method name="Few">
      <For times="14" index="blade">
        <Frame turn="blade * 137.5">
          <Call method="Plant.Limb" at="(0.5 + 0.13 * sqrt(blade), 0, 0.5)" size="size * (0.07, 0.85, 0.07)" roll="-8"
                footing="height * 0.15"/>
        </Frame>
      </For>
    </Method>
  </Class>

  <Class name="RedRock" description="Level beds of sandstone, worn into steps">
    <Property name="Height" type="Number" default="2" min="0.5" max="10" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Rock" size="Height * (1.5 + random('length'), 1, 1.4)" material="@RedStone">
        <For times="3" index="bed">
          <Cylinder at="(0.42 + 0.16 * vary('shift'), bed / 3, 0.5)"
                    size="size * (1 - bed * 0.24, 0.34, 1 - bed * 0.24)"
                    turn="30 * vary('way')" sides="5" taper="0.86" smooth="false" footing="Height * 0.5" omit="bottom"/>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="GoldVein" description="White rock, with seams of gold">
    <Property name="Height" type="Number" default="2.5" min="0.5" max="8" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Rock" size="Height * (1.6, 1, 1.3)" roll="20 * random('lean') - 10" material="@WhiteQuartz">
        <Cylinder sides="5" taper="0.45" smooth="false" footing="Height * 0.6" omit="bottom"/>
        <For times="4" index="seam" material="@NativeGold">
          <Frame turn="seam * 90 + 50 * vary('way')">
            <Cylinder at="(0.78, 0.1 + 0.25 * vary('rise'), 0.5)" size="Height * (0.26, 0.55, 0.34)" roll="-14"
                      sides="4"
                      taper="0.3" smooth="false" omit="bottom"/>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="ClayPit" description="A kiln beside heaps of clay and stacks of bricks">
    <Property name="Height" type="Number" default="4" min="2" max="8" unit="m"/>
    <Method name="BuildMesh">
      <Frame size="Height * (1.1, 0.65, 1.1)" material="@FiredClay">
        <Dome sides="8" rings="3" smooth="false" footing="Height * 0.15" omit="bottom"/>
        <Cylinder size="Height * (0.22, 1, 0.22)" sides="6" taper="0.8" smooth="false" omit="bottom"/>
      </Frame>
      <For times="3" index="heap">
        <Cone move="Height * (heap * 0.7 - 0.9, 0, -1.1 - 0.3 * vary('shift'))" size="Height * (1.2, 0.3, 1)" sides="6"
              smooth="false" footing="Height * 0.15" omit="bottom" material="@WetClay"/>
      </For>
      <Scope name="Limbs">
        <For times="3" index="stack">
          <Box move="Height * (1.05, 0, stack * 0.36 - 0.2)" size="Height * (0.5, 0.14 + 0.14 * vary('rise'), 0.2)"
               footing="Height * 0.15" omit="bottom" material="@FiredClay"/>
        </For>
      </Scope>
    </Method>
  </Class>

  <Lod level="1" class="Birch, Poplar, Willow, Olive, Acacia, Pine">
    <Substitute>
      <Pointcut expression="->.Crown">
        <ExtrudeMethod method="Plant.Tuft" size="size * (0.92, 1, 0.92)">
          <ParameterMapping name="_sides" value="5"/>
        </ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="1" class="Spruce">
    <Substitute>
      <Pointcut expression="->.Crown">
        <ExtrudeMethod method="Plant.Peak"><ParameterMapping name="_sides" value="6"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="1" class="Bush, Thorn">
    <Substitute><Pointcut expression="->.Crown"><ExtrudeMethod method="Plant.Cushion"/></Pointcut></Substitute>
  </Lod>
  <Lod level="1" class="Reeds">
    <Substitute><Pointcut expression="->.Blades"><ExtrudeMethod method="Reeds.Few"/></Pointcut></Substitute>
  </Lod>

  <Lod level="2" class="Poplar, Cypress, Willow, Spruce">
    <Delete><Pointcut expression="->.Trunk"/></Delete>
  </Lod>
  <Lod level="2" class="Birch, Poplar, Willow, Olive, Acacia, Pine">
    <Substitute><Pointcut expression="->.Crown"><ExtrudeMethod method="Plant.Lump"/></Pointcut></Substitute>
  </Lod>
  <Lod level="2" class="Bush, Thorn">
    <Substitute>
      <Pointcut expression="->.Crown"><ExtrudeMethod method="Plant.Lump" size="size * (1, 0.7, 1)"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="Cypress, Spruce">
    <Substitute>
      <Pointcut expression="->.Crown"><ExtrudeMethod method="Plant.Peak" size="size * (1.15, 1, 1.15)"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="Reeds">
    <Substitute>
      <Pointcut expression="->.Blades"><ExtrudeMethod method="Plant.Lump" size="size * (0.8, 0.45, 0.8)"
                material="@ReedBed"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="DeadTree, Cactus, ClayPit">
    <Delete><Pointcut expression="->.Limbs"/></Delete>
  </Lod>
  <Lod level="2" class="Cactus">
    <Substitute><Pointcut expression="->.Trunk"><ExtrudeMethod method="Plant.Lump"/></Pointcut></Substitute>
  </Lod>
  <Lod level="2" class="RedRock, GoldVein">
    <Substitute><Pointcut expression="->.Rock"><ExtrudeMethod method="Plant.Lump"/></Pointcut></Substitute>
  </Lod>

  <Lod level="3" class="Birch, Olive, Acacia, Pine">
    <Delete><Pointcut expression="->.Trunk"/></Delete>
  </Lod>

  <Lod level="physics" class="Birch, Poplar, Cypress, Willow, Olive, Acacia, Spruce, Pine, Bush, Thorn">
    <Delete><Pointcut expression="->.Crown"/></Delete>
  </Lod>
  <Lod level="physics" class="Reeds">
    <Delete><Pointcut expression="->.Blades"/></Delete>
  </Lod>
  <Lod level="physics" class="DeadTree, Cactus">
    <Delete><Pointcut expression="->.Limbs"/></Delete>
  </Lod>
</Library>
