<?xml version="1.0" encoding="UTF-8"?>
<!--
  The catalogue's trees. Each is in proportion to its Height throughout, so it is exported once and placed by
  transforms. Snowy is set by the aspect in snow.xml.

  A crown is several masses of leaf cards. Level 1 gives each mass fewer and larger cards, and the next levels draw the
  whole crown as one mass, so a tree keeps its outline and its colour.
-->
<Library version="1">
  <Material name="OakBark" colour="#7a6b58" pattern="bark"/>
  <Material name="BirchBark" colour="#f2eee2" pattern="bark"/>
  <Material name="PineBark" colour="#96745a" pattern="bark"/>
  <Material name="GreyBark" colour="#837565" pattern="bark"/>
  <Material name="DeadWood" colour="#9c8f7d" pattern="bark"/>
  <Material name="PalmBark" colour="#a08865" pattern="thatch"/>
  <Material name="OakLeaves1" colour="#6f9c40" pattern="leaves"/>
  <Material name="OakLeaves2" colour="#82a843" pattern="leaves"/>
  <Material name="OakLeaves3" colour="#5f8f42" pattern="leaves"/>
  <Material name="OakLeaves4" colour="#9cab45" pattern="leaves"/>
  <Material name="BirchLeaves1" colour="#94b558" pattern="leaves"/>
  <Material name="BirchLeaves2" colour="#a8ba5c" pattern="leaves"/>
  <Material name="PoplarLeaves" colour="#7ca847" pattern="leaves"/>
  <Material name="WillowLeaves1" colour="#a1bc6a" pattern="sprays"/>
  <Material name="WillowLeaves2" colour="#8cad62" pattern="sprays"/>
  <Material name="OliveLeaves1" colour="#95a677" pattern="sprays"/>
  <Material name="OliveLeaves2" colour="#819867" pattern="sprays"/>
  <Material name="AcaciaLeaves" colour="#8a9f48" pattern="sprays"/>
  <Material name="SpruceNeedles1" colour="#447350" pattern="needles"/>
  <Material name="SpruceNeedles2" colour="#528054" pattern="needles"/>
  <Material name="PineNeedles" colour="#5a884f" pattern="sprays"/>
  <Material name="CypressNeedles" colour="#476f42" pattern="sprays"/>
  <Material name="PalmFronds1" colour="#76a544" pattern="frond"/>
  <Material name="PalmFronds2" colour="#659648" pattern="frond"/>
  <Material name="FrostedNeedles" colour="#a9c0ba" pattern="needles"/>
  <Material name="FrostedPine" colour="#93ada0" pattern="sprays"/>
  <Material name="WinterTwigs" colour="#94857c" pattern="sprays"/>
  <Material name="Rime" colour="#b9c2bd" pattern="sprays"/>

  <Class name="Plant" description="The parts that plants are made of. Each fills the frame.">
    <Method name="Stem">
      <Scope name="StemWood">
        <Cylinder sides="7" taper="0.5" footing="height * 0.2" omit="top bottom"/>
        <Scope name="StemRoots" size="(width * 1.55, width * 0.9, depth * 1.55)">
          <Cylinder sides="7" taper="0.5" footing="height * 0.6" omit="top bottom"/>
        </Scope>
      </Scope>
    </Method>
    <Method name="ThinStem">
      <Cylinder size="size * (1.15, 1, 1.15)" sides="3" taper="0.5" footing="height * 0.2" omit="top bottom"/>
    </Method>
    <Method name="Limb">
      <Cone sides="4" omit="bottom"/>
    </Method>
    <Method name="Bough" description="A limb that bends upwards halfway, and forks there">
      <Cylinder size="size * (1, 0.55, 1)" sides="4" taper="0.66" omit="top bottom"/>
      <For times="2" index="fork">
        <Call method="Limb" at="(0.5, 0.52, 0.5)" size="size * (0.68, 0.62, 0.68)" roll="22" pitch="fork * 44 - 22"/>
      </For>
    </Method>
    <Method name="Mass">
      <Parameter name="_cards" type="Number" default="22"/>
      <Scope name="LeafMass" turn="360 * vary('spin')"><Leaves cards="_cards"/></Scope>
    </Method>
    <Method name="Cards">
      <Parameter name="_cards" type="Number" default="3"/>
      <Leaves cards="_cards" inset="size * -0.06"/>
    </Method>
    <Method name="Spire" description="A conifer's boughs, from above only">
      <Parameter name="_cards" type="Number" default="26"/>
      <Boughs cards="_cards"/>
    </Method>
    <Method name="Lump" description="A rock from far away">
      <Dome size="size * (1.05, 1, 1.05)" sides="4" rings="2" footing="height * 0.14" omit="bottom"/>
    </Method>
  </Class>

  <Class name="Broadleaf" tags="tree" description="An oak: a stout trunk that forks under a wide, lumpy crown">
    <Property name="Height" type="Number" default="11" min="3" max="25" unit="m"/>
    <Method name="BuildMesh">
      <Let name="spread" value="0.86 + 0.3 * random('spread')"/>
      <Frame roll="7 * random('lean') - 3.5">
        <Scope name="Trunk" size="Height * (0.068, 0.68, 0.068)" material="@OakBark"><Call method="Plant.Stem"/></Scope>
        <Scope name="Limbs" material="@OakBark">
          <For times="7" index="bough">
            <Frame move="(0, Height * (0.2 + 0.045 * bough), 0)" turn="bough * 137 + 30 * vary('way')">
              <Call method="Plant.Bough" size="Height * (0.034 - 0.002 * bough, 0.36 * spread, 0.034 - 0.002 * bough)"
                    roll="-72 + 5.5 * bough"/>
            </Frame>
          </For>
        </Scope>
        <Scope name="Crown" move="(0, Height * 0.2, 0)" size="Height * (spread, 0.84, spread)"
               material="pick(random('leaves') * 3.3, @OakLeaves1, @OakLeaves2, @OakLeaves3, @OakLeaves4)">
          <Call method="Plant.Mass" size="size * (0.56, 0.56, 0.56)" anchor="(0.5, 1, 0.5)"/>
          <For times="7" index="bough">
            <Frame turn="bough * 137 + 30 * vary('way')">
              <Call method="Plant.Mass" at="(0.82 - 0.017 * bough, 0.06 * bough + 0.05 * vary('rise'), 0.5)"
                    size="size * (0.43, 0.4, 0.43) * (0.85 + 0.36 * vary('size'))"
                    tint="(1, 1, 1) * (0.88 + 0.12 * vary('tone'))">
                <ParameterMapping name="_cards" value="17"/>
              </Call>
            </Frame>
          </For>
        </Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="Birch" tags="tree" description="A slender white trunk, with airy leaves all the way up">
    <Property name="Height" type="Number" default="12" min="3" max="25" unit="m"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Frame roll="8 * random('lean') - 4">
        <Scope name="Trunk" size="Height * (0.034, 0.75, 0.034)" material="@BirchBark">
          <Call method="Plant.Stem"/>
        </Scope>
        <Scope name="Crown" move="(0, Height * 0.3, 0)" size="Height * (0.52, 0.72, 0.52)"
               material="Snowy ? @WinterTwigs : pick(random('leaves') * 1.4, @BirchLeaves1, @BirchLeaves2)">
          <Call method="Plant.Mass" size="size * (0.6, 0.5, 0.6)" anchor="(0.5, 1, 0.5)"/>
          <For times="4" index="bough">
            <Frame turn="bough * 137 + 40 * vary('way')">
              <Call method="Plant.Mass" at="(0.72, 0.1 * bough, 0.5)" size="size * (0.6, 0.44, 0.6)"/>
            </Frame>
          </For>
        </Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="Poplar" tags="tree">
    <Property name="Height" type="Number" default="18" min="3" max="30" unit="m"/>
    <Property name="Leaves" type="Material" default="@PoplarLeaves"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.042, 0.5, 0.042)" material="@GreyBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Crown" move="(0, Height * 0.12, 0)" size="Height * (0.3, 0.9, 0.3)" material="Leaves">
        <For times="4" index="tier">
          <Call method="Plant.Mass" at="(0.42 + 0.16 * vary('shift'), 0.2 * tier, 0.5)"
                size="size * (pick(tier, 0.9, 1, 0.85, 0.55), 0.4, pick(tier, 0.9, 1, 0.85, 0.55))"/>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Cypress" tags="tree">
    <Property name="Height" type="Number" default="12" min="3" max="25" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.035, 0.3, 0.035)" material="@GreyBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Crown" move="(0, Height * 0.05, 0)" size="Height * (0.23, 0.98, 0.23)" material="@CypressNeedles">
        <For times="4" index="tier">
          <Call method="Plant.Mass" at="(0.5, 0.19 * tier, 0.5)"
                size="size * (pick(tier, 1, 0.98, 0.72, 0.36), 0.43, pick(tier, 1, 0.98, 0.72, 0.36))"/>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Willow" tags="tree" description="A wide crown, from whose rim the branches hang">
    <Property name="Height" type="Number" default="9" min="3" max="20" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.11, 0.6, 0.11)" material="@GreyBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Crown" move="(0, Height * 0.12, 0)" size="Height * (1.1, 0.9, 1.1)"
             material="pick(random('leaves') * 2, @WillowLeaves1, @WillowLeaves2)">
        <Call method="Plant.Mass" size="size * (0.78, 0.58, 0.78)" anchor="(0.5, 1, 0.5)"/>
        <For times="7" index="bough">
          <Frame turn="bough * 51 + 25 * vary('way')">
            <Call method="Plant.Mass" at="(0.82, 0.12 * vary('hang'), 0.5)" size="size * (0.36, 0.76, 0.36)">
              <ParameterMapping name="_cards" value="14"/>
            </Call>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Olive" tags="tree">
    <Property name="Height" type="Number" default="6" min="2" max="14" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.11, 0.6, 0.11)" material="@GreyBark">
        <For times="2" index="fork"><Call method="Plant.Stem" roll="fork * 40 - 18"/></For>
      </Scope>
      <Scope name="Crown" move="(0, Height * 0.34, 0)" size="Height * (1.15, 0.68, 1.15)"
             material="pick(random('leaves') * 2, @OliveLeaves1, @OliveLeaves2)">
        <For times="4" index="bough">
          <Frame turn="bough * 90 + 40 * vary('way')">
            <Call method="Plant.Mass" at="(0.7, 0.28 * vary('rise'), 0.5)" size="size * (0.6, 0.74, 0.6)"/>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Acacia" tags="tree" description="A forked trunk under flat plates of leaves">
    <Property name="Height" type="Number" default="8" min="3" max="18" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.055, 0.86, 0.055)" material="@GreyBark">
        <For times="3" index="fork">
          <Frame turn="fork * 120"><Call method="Plant.Stem" roll="-18" size="size * (1, 1 - fork * 0.07, 1)"/></Frame>
        </For>
      </Scope>
      <Scope name="Crown" move="(0, Height * 0.66, 0)" size="Height * (1.3, 0.34, 1.3)" material="@AcaciaLeaves">
        <For times="3" index="fork">
          <Frame turn="fork * 120">
            <Call method="Plant.Mass" at="(0.68, 0.34 - fork * 0.17, 0.5)" size="size * (0.68, 0.66, 0.68)">
              <ParameterMapping name="_cards" value="26"/>
            </Call>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Pine" tags="tree" description="A tall bare trunk, with its needles in plates at the top">
    <Property name="Height" type="Number" default="16" min="3" max="35" unit="m"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.042, 0.88, 0.042)" material="@PineBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Limbs" material="@PineBark">
        <For times="4" index="bough">
          <Frame move="(0, Height * (0.46 + 0.08 * bough), 0)" turn="bough * 140 + 40 * vary('way')">
            <Call method="Plant.Limb" size="Height * (0.018, 0.22, 0.018)" roll="-58"/>
          </Frame>
        </For>
      </Scope>
      <Scope name="Crown" move="(0, Height * 0.5, 0)" size="Height * (0.58, 0.52, 0.58)"
             material="Snowy ? @FrostedPine : @PineNeedles">
        <Call method="Plant.Mass" size="size * (0.58, 0.42, 0.58)" anchor="(0.5, 1, 0.5)"/>
        <For times="4" index="bough">
          <Frame turn="bough * 140 + 40 * vary('way')">
            <Call method="Plant.Mass" at="(0.74 - bough * 0.02, bough * 0.14, 0.5)" size="size * (0.6, 0.36, 0.6)"/>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Spruce" tags="tree">
    <Property name="Height" type="Number" default="15" min="2" max="35" unit="m"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Property name="Needles" type="Material" default="pick(random('needles') * 2, @SpruceNeedles1, @SpruceNeedles2)"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.042, 0.7, 0.042)" material="@GreyBark"><Call method="Plant.Stem"/></Scope>
      <Scope name="Spire" move="(0, Height * 0.12, 0)" size="Height * (0.54, 0.9, 0.54)" turn="360 * random('spin')"
             material="Snowy ? @FrostedNeedles : Needles">
        <Boughs cards="72" both="true"/>
      </Scope>
    </Method>
  </Class>
  <Node type="Spruce" name="Conifer"/>

  <Class name="Palm" tags="tree">
    <Property name="Height" type="Number" default="10" min="3" max="20" unit="m"/>
    <Method name="BuildMesh">
      <Frame size="Height * (0.046, 0.85, 0.046)" roll="16 * random('lean') - 8">
        <Scope name="Trunk" material="@PalmBark"><Call method="Plant.Stem"/></Scope>
        <Scope name="Head" at="(0.5, 1, 0.5)" size="Height * (0.72, 0.42, 0.72)" anchor="(0.5, 0.5, 0.5)"
               material="pick(random('leaves') * 2, @PalmFronds1, @PalmFronds2)">
          <Fronds cards="20"/>
        </Scope>
      </Frame>
    </Method>
    <Method name="FewFronds">
      <Parameter name="_cards" type="Number" default="9"/>
      <Fronds cards="_cards"/>
    </Method>
  </Class>

  <Class name="DeadTree">
    <Property name="Height" type="Number" default="7" min="2" max="20" unit="m"/>
    <Method name="BuildMesh">
      <Frame roll="14 * random('lean') - 7" material="@DeadWood">
        <Scope name="Trunk" size="Height * (0.09, 1, 0.09)" footing="Height * 0.14">
          <Cone sides="6" omit="bottom"/>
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

  <!-- These find the parts of Plant wherever they are called, in a garden too. -->
  <Lod level="1">
    <Substitute>
      <Pointcut expression="->.LeafMass">
        <ExtrudeMethod method="Plant.Cards"><ParameterMapping name="_cards" value="5"/></ExtrudeMethod>
      </Pointcut>
      <Pointcut expression="->.StemWood"><ExtrudeMethod method="Plant.ThinStem"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="1" tag="tree">
    <Delete><Pointcut expression="->.Limbs"/></Delete>
    <Substitute>
      <Pointcut expression="->.Spire"><ExtrudeMethod method="Plant.Spire"/></Pointcut>
      <Pointcut expression="->.Head"><ExtrudeMethod method="Palm.FewFronds"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" tag="tree">
    <Substitute>
      <Pointcut expression="->.Crown">
        <ExtrudeMethod method="Plant.Cards"><ParameterMapping name="_cards" value="8"/></ExtrudeMethod>
      </Pointcut>
      <Pointcut expression="->.Spire">
        <ExtrudeMethod method="Plant.Spire"><ParameterMapping name="_cards" value="11"/></ExtrudeMethod>
      </Pointcut>
      <Pointcut expression="->.Head">
        <ExtrudeMethod method="Plant.Cards" inset="size * (0.05, 0.15, 0.05)" material="@OakLeaves3"/>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="DeadTree">
    <Delete><Pointcut expression="->.Limbs"/></Delete>
  </Lod>
  <Lod level="3" tag="tree">
    <Substitute>
      <Pointcut expression="->.Crown"><ExtrudeMethod method="Plant.Cards"/></Pointcut>
      <Pointcut expression="->.Spire">
        <ExtrudeMethod method="Plant.Spire"><ParameterMapping name="_cards" value="5"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="3" class="Broadleaf, Poplar, Cypress, Willow, Olive, Spruce">
    <Delete><Pointcut expression="->.Trunk"/></Delete>
  </Lod>

  <Lod level="physics" tag="tree">
    <Delete>
      <Pointcut expression="->.Limbs"/>
      <Pointcut expression="->.StemRoots"/>
    </Delete>
  </Lod>
  <Lod level="physics" class="DeadTree">
    <Delete><Pointcut expression="->.Limbs"/></Delete>
  </Lod>
</Library>
