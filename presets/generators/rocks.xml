<?xml version="1.0" encoding="UTF-8"?>
<!-- The rocks of the desert, and what marks clay and gold. They are in proportion as those of nature.xml are. -->
<Library version="1">
  <Material name="RedStone" colour="#c97b4e" pattern="rock"/>
  <Material name="WhiteQuartz" colour="#f0ead8" pattern="rock"/>
  <Material name="WetClay" colour="#b87248" pattern="mud"/>
  <Material name="FiredClay" colour="#b5533a" pattern="masonry"/>
  <Material name="NativeGold" colour="#f5cd4f" metal="1" rough="0.35"/>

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

  <Lod level="2" class="ClayPit">
    <Delete><Pointcut expression="->.Limbs"/></Delete>
  </Lod>
  <Lod level="2" class="RedRock, GoldVein">
    <Substitute><Pointcut expression="->.Rock"><ExtrudeMethod method="Plant.Lump"/></Pointcut></Substitute>
  </Lod>
</Library>
