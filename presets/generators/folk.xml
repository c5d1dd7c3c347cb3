<?xml version="1.0" encoding="UTF-8"?>
<!--
The townsfolk: still figures, like those of a model railway. Nothing collides with them. For a game that brings its own
people, switch the aspect NoFolk on.
-->
<Library version="1">
  <Material name="Skin" colour="#efc09a"/>
  <Material name="Hair" colour="#8f6238"/>
  <Material name="PlumCloth" colour="#74566a"/>
  <Material name="BrownCloth" colour="#86603f"/>
  <Material name="Hose" colour="#4d4a55"/>

  <Class name="Folk" description="A figure that faces along Z">
    <Property name="Robes" type="Number" default="0.5" min="0" max="1" description="The share in long clothes"/>
    <Property name="Hats" type="Number" default="0.55" min="0" max="1"/>
    <Method name="Nobody"/>
    <Method name="Figure">
      <Parameter name="_stride" type="Number" default="0" description="The degrees by which its limbs swing"/>
      <Let name="tall" value="vary('age') below 0.14 ? 1.15 : 1.6 + 0.2 * vary('height')"/>
      <Let name="isRobed" value="vary('robed') below Robes"/>
      <Let name="coat" value="pick(vary('coat') * 7, @RedCloth, @BlueCloth, @GreenCloth, @OchreCloth, @PaleCloth,
                                   @PlumCloth, @BrownCloth)"/>
      <Let name="tan" value="(1, 0.96, 0.92) * (1 - 0.5 * vary('skin') * vary('skin'))"/>
      <Frame size="(1, 1, 1)" material="coat" tint="(0.86, 0.86, 0.82)">
        <Lathe when="isRobed" size="(0.34, 0.6, 0.29) * tall" sides="8" omit="top bottom"
               profile="[(1, 0.04, 0), (0.85, 0.6, 0), (0.56, 1, 0)]"
               material="vary('skirt') below 0.5 ? coat : pick(vary('dye') * 3, @BrownCloth, @BlueCloth, @RedCloth)"/>
        <Lathe move="(0, 0.43, 0) * tall" size="(0.25, 0.41, 0.185) * tall" sides="8" omit="top"
               profile="[(1, 0, 0), (0.8, 0.4, 0), (0.98, 0.8, 0), (0.75, 0.95, 0), (0.25, 1, 0)]"/>
        <For times="2" index="hand">
          <Let name="way" value="2 * hand - 1"/>
          <Frame when="not isRobed" move="(way * 0.058, 0.46, 0) * tall" size="(0.095, 0.46, 0.1) * tall"
                 pitch="180 + way * _stride">
            <Cylinder sides="5" taper="0.62" omit="top bottom" material="@Hose"/>
            <Box at="(0.5, 0.92, 0.2)" size="(0.065, 0.04, 0.13) * tall" material="@Tar"/>
          </Frame>
          <Frame move="(way * 0.108, 0.79, 0) * tall" size="(0.07, 0.32, 0.07) * tall"
                 pitch="180 - way * _stride - (vary('gesture') below 0.25 ? 55 : 4)" roll="way * -11">
            <Lathe profile="[(0, -0.08, 0), (1, 0.06, 0), (1.1, 0.5, 0), (0.75, 1, 0)]" sides="6" omit="top bottom"/>
            <Dome at="(0.5, 1, 0.5)" size="(0.058, 0.06, 0.058) * tall" sides="5" rings="2" omit="bottom"
                  material="@Skin" tint="tan"/>
          </Frame>
        </For>
        <Frame move="(0, 0.83 * tall, 0.01)" size="(0.235, 0.265, 0.24)">
          <Lathe profile="[(0.3, 0, 0), (0.85, 0.22, 0), (1, 0.55, 0), (0.75, 0.88, 0), (0, 1, 0)]" sides="8"
                 omit="bottom" material="@Skin" tint="tan"/>
          <For times="2" index="eye">
            <Rectangle move="(eye * 0.08 - 0.04, 0.12, 0.116)" size="(0.022, 0.03, 0)" material="@Hose"/>
          </For>
          <Dome move="(0, 0.15, -0.015)" pitch="-20" sides="8" rings="3"
                size="vary('hat') below Hats and not isRobed ? (0.25, 0.07, 0.26) : (0.28, 0.16, 0.29)"
                material="vary('hat') below Hats and isRobed ? @PaleCloth : @Hair"
                tint="(1, 1, 1) * (vary('hat') below Hats and isRobed ? 1 : 0.3 + 0.7 * vary('hair'))"/>
          <Dome when="isRobed" move="(0, -0.06, -0.06)" size="(0.29, 0.32, 0.2)" sides="6" rings="2" omit="bottom"
                material="vary('hat') below Hats ? @PaleCloth : @Hair"
                tint="(1, 1, 1) * (vary('hat') below Hats ? 1 : 0.3 + 0.7 * vary('hair'))"/>
          <Lathe when="vary('hat') below Hats and not isRobed" move="(0, 0.2, -0.01)" size="(0.44, 0.16, 0.44)"
                 profile="[(1, 0, 0), (0.62, 0.25, 0), (0.5, 0.9, 0), (0, 1, 0)]" sides="8" pitch="-8"
                 material="vary('felt') below 0.5 ? @Straw : @BrownCloth"/>
        </Frame>
        <Frame when="vary('basket') below 0.3" move="(0.2, 0.3, 0.03) * tall" size="(0.26, 0.22, 0.38)">
          <Cylinder sides="7" taper="1.25" material="@Straw"/>
          <Dome at="(0.5, 1, 0.5)" size="size * (1.1, 0.4, 1.1)" sides="5" rings="2" omit="bottom"
                material="pick(vary('wares') * 3, @Apples, @Loaves, @Lettuces)"/>
        </Frame>
      </Frame>
    </Method>
  </Class>

  <Class name="Walkers" tags="passing" description="One or two people, on their way along the street">
    <Property name="StreetWidth" type="Number" default="5" min="2" max="60" unit="m"/>
    <Property name="Reach" type="Number" default="0.42" min="0" max="1"
              description="How much of the way across they stray. With 0 they keep to the pavement."/>
    <Method name="BuildMesh">
      <Let name="out" value="Reach above 0 ? 0.8 + min(StreetWidth, 9) * Reach * random('out') : -1.3"/>
      <For times="random('pair') below 0.45 ? 2 : 1" index="walker">
        <Scope name="Figures" move="(0.3 * vary('lead'), 0, out + 0.7 * walker)"
               turn="(random('way') below 0.5 ? 80 : 260) + 20 * vary('turn')">
          <Call method="Folk.Figure" move="(0, Reach above 0 ? 0.18 : 0.3, 0)">
            <ParameterMapping name="_stride" value="(walker is 0 ? 1 : -1) * (9 + 9 * vary('stride'))"/>
          </Call>
        </Scope>
      </For>
    </Method>
  </Class>

  <Class name="Gossips" description="Two or three people who stand and talk">
    <Method name="BuildMesh">
      <For times="2 + round(random('count'))" index="talker" count="talkers">
        <Frame move="(0, 0, 0.85)" turn="360 * (talker + 0.2 * vary('place')) / talkers + 360 * random('turn')">
          <Scope name="Figures" move="(0, 0, -0.52)">
            <Call method="Folk.Figure" move="(0, 0.18, 0)"/>
          </Scope>
        </Frame>
      </For>
    </Method>
  </Class>

  <Node type="Walkers" name="RobedWalkers">
    <Stage name="Robes">
      <Introduction>
        <Property name="Robes" type="Number" default="1"/>
        <Property name="Hats" type="Number" default="0.85"/>
      </Introduction>
    </Stage>
  </Node>
  <Node type="Gossips" name="RobedGossips">
    <Stage name="Robes">
      <Introduction>
        <Property name="Robes" type="Number" default="1"/>
        <Property name="Hats" type="Number" default="0.85"/>
      </Introduction>
    </Stage>
  </Node>
  <Node type="Walkers" name="Pedestrians">
    <Stage name="Modern">
      <Introduction>
        <Property name="Robes" type="Number" default="0.08"/>
        <Property name="Hats" type="Number" default="0"/>
        <Property name="Reach" type="Number" default="0"/>
      </Introduction>
    </Stage>
  </Node>

  <Aspect name="NoFolk" class="Walkers, Gossips, Stall" enabled="false">
    <Stage name="Deserted">
      <Substitute><Pointcut expression="->.Figures"><ExtrudeMethod method="Folk.Nobody"/></Pointcut></Substitute>
    </Stage>
  </Aspect>
  <Lod level="2" class="Walkers, Gossips, Stall">
    <Delete><Pointcut expression="->.Figures"/></Delete>
  </Lod>
  <Lod level="physics" class="Walkers, Gossips, Stall">
    <Delete><Pointcut expression="->.Figures"/></Delete>
  </Lod>
</Library>
