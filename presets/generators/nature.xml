<?xml version="1.0" encoding="UTF-8"?>
<!-- What painted and natural resources grow. Everything reaches a little into the ground, for slopes. -->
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
      <Scope name="Trunk" size="Height * (0.07, 0.45, 0.07)" footing="1.5" material="@Bark">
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
      <Scope name="Trunk" size="Height * (0.05, 0.25, 0.05)" footing="1.5" material="@Bark">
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
    <Method name="Bud">
      <Cylinder size="size * (1.05, 0.9, 1.05)" sides="5" taper="0.5" footing="1" omit="bottom"/>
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
  <Lod level="1" class="Boulder">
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
      <Pointcut expression="->.Crown"><ExtrudeMethod method="Plain.Spike" footing="1.5"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="physics" class="Broadleaf, Conifer">
    <Delete><Pointcut expression="->.Crown"/></Delete>
  </Lod>
</Library>
