<?xml version="1.0" encoding="UTF-8"?>
<!-- The birds that peck about in a street. Nothing collides with them. -->
<Library version="1">
  <Material name="WhiteFeathers" colour="#f3efe4"/>
  <Material name="BrownFeathers" colour="#b0642f"/>
  <Material name="DarkFeathers" colour="#4b4650"/>
  <Material name="GreyFeathers" colour="#8d97aa"/>
  <Material name="Beak" colour="#eda12f"/>
  <Material name="Comb" colour="#cf3a2e"/>

  <Class name="Fowl" description="A bird that faces along Z. Its back is as high as the frame.">
    <Method name="Bird">
      <Parameter name="_neck" type="Number" default="0.4" description="Against its height"/>
      <Parameter name="_tail" type="Number" default="10" description="The degrees by which it is cocked"/>
      <Parameter name="_hasComb" type="Boolean" default="false"/>
      <Let name="tall" value="height"/>
      <Let name="stoop" value="vary('pecking') below 0.35 ? 125 : 18"/>
      <Lathe move="(0, 0.66, 0) * tall" size="(0.66, 1.45, 0.68) * tall" at="(0.5, 0, 0.5)" anchor="(0.5, 0.6, 0.5)"
             pitch="90 + _tail" sides="7"
             profile="[(0.12, 0, 0), (0.6, 0.3, 0), (1, 0.62, 0), (0.78, 0.88, 0), (0, 1, 0)]"/>
      <Frame move="(0, 0.68, 0.36) * tall" size="(0.34, _neck + 0.25, 0.34) * tall" pitch="stoop">
        <Lathe profile="[(1, 0, 0), (0.58, 0.55, 0), (0.8, 0.82, 0), (0.55, 0.97, 0), (0, 1, 0)]" sides="6"
               omit="bottom"/>
        <Cone at="(0.5, 0.86, 0.8)" size="(0.12, 0.22, 0.12) * tall" pitch="stoop above 90 ? 30 : 80" sides="4"
              omit="bottom" material="@Beak"/>
        <Box when="_hasComb" at="(0.5, 0.96, 0.5)" size="(0.04, 0.14, 0.22) * tall" omit="bottom" material="@Comb"/>
      </Frame>
      <For times="2" index="leg">
        <Box move="(leg * 0.22 - 0.11, 0, 0) * tall" size="(0.045, 0.4, 0.045) * tall" omit="top bottom"
             material="@Beak"/>
      </For>
    </Method>
  </Class>

  <Class name="Hens" tags="fowl" description="A few hens by the kerb">
    <Method name="BuildMesh">
      <For times="3 + floor(random('count') * 3)" index="bird">
        <Scope name="Birds" move="(bird * 0.7 - 1.4 + 0.4 * vary('along'), 0, 0.2 + 1.6 * vary('out'))" ground="stand"
               turn="360 * vary('turn')" size="(0.3, 0.32, 0.3)"
               material="pick(vary('breed') * 4, @BrownFeathers, @WhiteFeathers, @BrownFeathers, @DarkFeathers)">
          <Call method="Fowl.Bird" move="(0, 0.18, 0)">
            <ParameterMapping name="_tail" value="28"/>
            <ParameterMapping name="_hasComb" value="true"/>
          </Call>
        </Scope>
      </For>
    </Method>
  </Class>

  <Class name="Geese" tags="fowl passing" description="A file of geese that crosses the street">
    <Method name="BuildMesh">
      <For times="3 + floor(random('count') * 3)" index="bird">
        <Scope name="Birds" move="(bird * 0.4 - 0.8 + 0.3 * vary('along'), 0, 0.4 + 0.62 * bird)" ground="stand"
               turn="10 + 50 * vary('turn')" size="(0.4, 0.44, 0.4)" material="@WhiteFeathers">
          <Call method="Fowl.Bird" move="(0, 0.18, 0)"><ParameterMapping name="_neck" value="0.8"/></Call>
        </Scope>
      </For>
    </Method>
  </Class>

  <Class name="Pigeons" tags="fowl passing" description="A flock on the paving">
    <Method name="BuildMesh">
      <For times="5 + floor(random('count') * 5)" index="bird">
        <Scope name="Birds" move="(bird * 0.36 - 1.4, 0, 0.6 + 2.2 * vary('out'))" ground="stand"
               turn="360 * vary('turn')" size="(0.2, 0.21, 0.2)"
               material="pick(vary('breed') * 4, @GreyFeathers, @GreyFeathers, @WhiteFeathers, @DarkFeathers)">
          <Call method="Fowl.Bird" move="(0, 0.18, 0)">
            <ParameterMapping name="_neck" value="0.3"/>
            <ParameterMapping name="_tail" value="-14"/>
          </Call>
        </Scope>
      </For>
    </Method>
  </Class>

  <Lod level="1" tag="fowl">
    <Delete><Pointcut expression="->.Birds"/></Delete>
  </Lod>
  <Lod level="physics" tag="fowl">
    <Delete><Pointcut expression="->.Birds"/></Delete>
  </Lod>
</Library>
