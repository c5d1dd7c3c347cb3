<?xml version="1.0" encoding="UTF-8"?>
<!-- What painted and natural resources grow. Everything reaches a little into the ground, for slopes.
     What is in proportion to its Height throughout is exported once, and placed by transforms. -->
<Library version="1">
  <Material name="Bark" colour="#5f4632"/>
  <Material name="Leaves1" colour="#5c8a3a"/>
  <Material name="Leaves2" colour="#6f9a3e"/>
  <Material name="Leaves3" colour="#4d7c3b"/>
  <Material name="Leaves4" colour="#8ca343"/>
  <Material name="Needles1" colour="#35613f"/>
  <Material name="Needles2" colour="#426e44"/>
  <Material name="Rock" colour="#9b978e"/>
  <Material name="Ore" colour="#8f5238"/>

  <Class name="Broadleaf">
    <Property name="Height" type="Number" default="11" min="3" max="25" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.07, 0.45, 0.07)" footing="Height * 0.14" material="@Bark">
        <Cylinder sides="4" taper="0.6" omit="top bottom"/>
      </Scope>
      <Scope name="Crown" move="(0, Height * 0.2, 0)" size="Height * (0.8, 0.8, 0.8)"
             material="pick(random('leaves') * 3.4, @Leaves1, @Leaves2, @Leaves3, @Leaves4)">
        <Call method="Foliage.Clump" size="size * 0.78" anchor="(0.5, 1, 0.5)"/>
        <For times="3" index="bough">
          <Frame turn="bough * 120 + 50 * vary('way')">
            <Call method="Foliage.Clump" at="(0.76, 0.16 * vary('rise'), 0.5)"
                  size="size * (0.5 + 0.14 * vary('size'))"/>
          </Frame>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Conifer">
    <Property name="Height" type="Number" default="13" min="3" max="30" unit="m"/>
    <Method name="BuildMesh">
      <Scope name="Trunk" size="Height * (0.05, 0.25, 0.05)" footing="Height * 0.14" material="@Bark">
        <Cylinder sides="4" omit="top bottom"/>
      </Scope>
      <Scope name="Crown" move="(0, Height * 0.12, 0)" size="Height * (0.58, 1.05, 0.58)"
             material="pick(random('needles') * 2, @Needles1, @Needles2)">
        <For times="3" index="tier">
          <Cone move="(0, tier * height * 0.25, 0)" size="size * (1 - tier * 0.22, 0.5, 1 - tier * 0.22)"
                turn="tier * 25"
                sides="7" smooth="false"/>
        </For>
      </Scope>
    </Method>
  </Class>

  <Class name="Palm">
    <Property name="Height" type="Number" default="10" min="3" max="20" unit="m"/>
    <Method name="BuildMesh">
      <Frame size="Height * (0.05, 0.85, 0.05)" roll="14 * random('lean') - 7">
        <Scope name="Trunk" footing="Height * 0.1" material="@Bark">
          <Cylinder sides="4" taper="0.65" omit="top bottom"/>
        </Scope>
        <Scope name="Crown" at="(0.5, 1, 0.5)" size="Height * (0.62, 0.2, 0.62)" anchor="(0.5, 0.6, 0.5)"
               material="pick(random('leaves') * 2, @Leaves1, @Leaves3)">
          <For times="9" index="frond">
            <Frame move="(0, height * 0.6, 0)" size="(Height * 0.1, Height * 0.2, 0)"
                   turn="frond * 40 + 15 * vary('way')">
              <Frame pitch="50 + 30 * vary('droop')">
                <Rectangle both="true"/>
                <Rectangle at="(0.5, 1, 0.5)" size="size * (0.7, 1, 1)" pitch="48" both="true"/>
              </Frame>
            </Frame>
          </For>
        </Scope>
      </Frame>
    </Method>
  </Class>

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
        <Cylinder sides="5" taper="0.5" smooth="false" omit="bottom"/>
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

  <Class name="Foliage">
    <Method name="Clump">
      <Parameter name="_sides" type="Number" default="6"/>
      <Split axis="y">
        <Part stretch="0.36">
          <Cylinder size="size * (0.5, 1, 0.5)" sides="_sides" taper="2" smooth="false" omit="top"/>
        </Part>
        <Part stretch="0.64"><Dome sides="_sides" rings="2" smooth="false" omit="bottom"/></Part>
      </Split>
    </Method>
    <Method name="Mound">
      <Dome size="size * (1.15, 1, 1.15)" sides="4" rings="2" footing="height * 0.14" omit="bottom"/>
    </Method>
    <Method name="Bud">
      <Dome size="size * (1.05, 1, 1.05)" sides="5" rings="2" footing="height * 0.14" omit="bottom"/>
    </Method>
  </Class>

  <Lod level="1" class="Broadleaf">
    <Substitute>
      <Pointcut expression="->.Crown">
        <ExtrudeMethod method="Foliage.Clump"><ParameterMapping name="_sides" value="5"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="1" class="Conifer">
    <Substitute>
      <Pointcut expression="->.Crown">
        <ExtrudeMethod method="Plain.Spike"><ParameterMapping name="_sides" value="7"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="1" class="Boulder, Mine">
    <Delete><Pointcut expression="->.Chip"/></Delete>
  </Lod>
  <Lod level="2" class="Broadleaf">
    <Delete><Pointcut expression="->.Trunk"/></Delete>
    <Substitute>
      <Pointcut expression="->.Crown"><ExtrudeMethod method="Foliage.Bud"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="Conifer">
    <Delete><Pointcut expression="->.Trunk"/></Delete>
    <Substitute>
      <Pointcut expression="->.Crown"><ExtrudeMethod method="Plain.Spike" footing="Height * 0.14"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" class="Palm">
    <Substitute>
      <Pointcut expression="->.Crown"><ExtrudeMethod method="Plain.Spike"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="3" class="Broadleaf">
    <Substitute>
      <Pointcut expression="->.Crown"><ExtrudeMethod method="Foliage.Mound"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="3" class="Conifer">
    <Substitute>
      <Pointcut expression="->.Crown">
        <ExtrudeMethod method="Plain.Spike" size="size * 1.12" footing="Height * 0.14">
          <ParameterMapping name="_sides" value="4"/>
        </ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="3" class="Boulder, Outcrop">
    <Substitute>
      <Pointcut expression="->.Rock"><ExtrudeMethod method="Plain.Spike" size="size * 1.2"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="3" class="Palm">
    <Delete><Pointcut expression="->.Trunk"/></Delete>
  </Lod>
  <Lod level="physics" class="Broadleaf, Conifer, Palm">
    <Delete><Pointcut expression="->.Crown"/></Delete>
  </Lod>
</Library>
