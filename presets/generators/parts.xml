<?xml version="1.0" encoding="UTF-8"?>
<!--
  What the kits in kits/ are drawn with. Each part fills its frame in proportion, takes the frame's material, and is
  closed on all sides so that it can be weighed.
-->
<Library version="1">
  <Class name="Parts">
    <Method name="Block"><Box/></Method>
    <Method name="Rod"><Cylinder sides="10"/></Method>
    <Method name="Post"><Cylinder sides="4" smooth="false"/></Method>
    <Method name="Spire"><Cone sides="4" smooth="false"/></Method>
    <Method name="Ball">
      <For times="2" index="half">
        <Dome at="(0.5, 0.5, 0.5)" size="size * (1, 0.5, 1)" pitch="180 * half" sides="10" rings="3"/>
      </For>
    </Method>
    <Method name="Gem">
      <For times="2" index="half">
        <Cone at="(0.5, 0.5, 0.5)" size="size * (1, 0.5, 1)" pitch="180 * half" sides="6" smooth="false"/>
      </For>
    </Method>
    <Method name="Baluster">
      <Cylinder size="size * (0.75, 0.6, 0.75)" sides="10" taper="1.33"/>
      <Cylinder at="(0.5, 0.6, 0.5)" size="size * (1, 0.4, 1)" sides="10" taper="0.7"/>
      <Scope name="Ornament" at="(0.5, 0.57, 0.5)" size="size * (1.25, 0.05, 1.25)"><Cylinder sides="10"/></Scope>
    </Method>
    <Method name="Wrapped">
      <Cylinder size="size * (0.9, 1, 0.9)" sides="8"/>
      <Scope name="Ornament">
        <For times="6" index="coil">
          <Cylinder at="(0.5, 0.08 + coil * 0.15, 0.5)" size="size * (1.05, 0.08, 1.05)" sides="8"/>
        </For>
      </Scope>
    </Method>
    <Method name="Ring" description="Upright, and as thick as the frame is deep">
      <Parameter name="_links" type="Number" default="14"/>
      <Parameter name="_sides" type="Number" default="6"/>
      <Let name="radius" value="(min(width, height) - depth) / 2"/>
      <For times="_links" index="link">
        <Let name="angle" value="360 * (link + 0.5) / _links"/>
        <Cylinder move="radius * cos(180 / _links) * (sin(angle), cos(angle), 0)" anchor="(0.5, 0.5, 0.5)"
                  size="(depth, (2 * radius + depth * 0.8) * sin(180 / _links), depth)" roll="90 - angle"
                  sides="_sides"/>
      </For>
    </Method>
    <Method name="Hoop">
      <Call method="Ring"><ParameterMapping name="_links" value="4"/><ParameterMapping name="_sides" value="4"/></Call>
    </Method>
    <Method name="Trefoil">
      <For times="3" index="leaf">
        <Call method="Ring" at="(0.5 + 0.24 * sin(leaf * 120), 0.33 + 0.36 * (leaf == 0 ? 1 : 0), 0.5)"
              size="size * (0.56, 0.56, 1)" anchor="(0.5, 0.5, 0.5)">
          <ParameterMapping name="_links" value="10"/>
        </Call>
      </For>
      <Cylinder size="(depth * 1.3, height * 0.4, depth * 1.3)" sides="6"/>
    </Method>
    <Method name="Wheel">
      <Call method="Ring"/>
      <Scope name="Ornament">
        <For times="3" index="spoke">
          <Box size="(depth * 0.5, height - depth, depth * 0.5)" anchor="(0.5, 0.5, 0.5)" roll="spoke * 60"/>
        </For>
        <Call method="Gem" size="(depth * 2, depth * 2, depth * 1.4)" anchor="(0.5, 0.5, 0.5)"/>
      </Scope>
    </Method>
    <Method name="Comb">
      <Box size="size * (1, 0.5, 1)"/>
      <For times="3" index="tooth">
        <Box at="(tooth / 2, 0.5, 0.5)" anchor="(tooth / 2, 0, 0.5)" size="size * (0.22, 0.5 - 0.15 * (tooth % 2), 1)"/>
      </For>
    </Method>
    <Method name="Notched">
      <Box size="size * (1, 0.42, 1)"/>
      <Box at="(0.5, 0.42, 0.5)" size="size * (0.34, 0.28, 1)"/>
      <Box at="(0.5, 0.7, 0.5)" size="size * (1, 0.3, 1)"/>
    </Method>
    <Method name="Stepped">
      <For times="3" index="step">
        <Box at="(step / 3, 0, 0.5)" anchor="(0, 0, 0.5)" size="size * (1 / 3, 0.5 + step * 0.25, 1)"/>
      </For>
    </Method>
    <Method name="Blade">
      <Cylinder size="size * (1, 0.86, 1)" sides="4" taper="0.85" smooth="false"/>
      <Cone at="(0.5, 0.86, 0.5)" size="size * (0.85, 0.14, 0.85)" sides="4" smooth="false"/>
    </Method>
    <Method name="LeafBlade">
      <Cylinder size="size * (0.6, 0.62, 0.6)" sides="4" taper="1 / 0.6" smooth="false"/>
      <Cylinder at="(0.5, 0.62, 0.5)" size="size * (1, 0.2, 1)" sides="4" taper="0.75" smooth="false"/>
      <Cone at="(0.5, 0.82, 0.5)" size="size * (0.75, 0.18, 0.75)" sides="4" smooth="false"/>
    </Method>
    <Method name="TaperedBlade">
      <Cylinder size="size * (1, 0.9, 1)" sides="4" taper="0.36" smooth="false"/>
      <Cone at="(0.5, 0.9, 0.5)" size="size * (0.36, 0.1, 0.36)" sides="4" smooth="false"/>
    </Method>
    <Method name="SquareBlade">
      <Cylinder size="size * (0.8, 1, 0.8)" sides="4" taper="1.25" smooth="false"/>
    </Method>
    <Method name="Crossbar">
      <Box size="size * (0.32, 1, 1)"/>
      <For times="2" index="arm">
        <Cylinder at="(0.5, 0.5, 0.5)" size="(height * 0.65, width / 2, depth * 0.65)" roll="arm * 180 - 90" sides="6"
                  taper="1.4"/>
      </For>
    </Method>
    <Method name="Horns">
      <Box size="size * (0.56, 1, 1)"/>
      <For times="2" index="arm">
        <Cone at="(0.27 + 0.46 * arm, 0.4, 0.5)" size="(height * 1.2, width * 0.42, depth * 1.1)" roll="52 - 104 * arm"
              sides="4" smooth="false"/>
      </For>
    </Method>
  </Class>

  <Class name="ShrineParts">
    <Method name="Steps">
      <Repeat axis="y" every="height / 3" index="step">
        <Box size="size * (1 - step * 0.17, 1, 1 - step * 0.17)"/>
      </Repeat>
    </Method>
    <Method name="RoundSteps">
      <Repeat axis="y" every="height / 3" index="step">
        <Cylinder size="size * (1 - step * 0.15, 1, 1 - step * 0.15)" sides="8" smooth="false"/>
      </Repeat>
    </Method>
    <Method name="Drum"><Cylinder sides="6" taper="0.7" smooth="false"/></Method>
    <Method name="Column">
      <Cylinder sides="8" taper="0.82"/>
      <Scope name="Ornament">
        <For times="2" index="end"><Box size="size * (1.3, 0.05, 1.3)" anchor="(0.5, end, 0.5)"/></For>
      </Scope>
    </Method>
    <Method name="Idol">
      <Box size="size * (1, 0.3, 1)"/>
      <Cylinder at="(0.5, 0.3, 0.5)" size="size * (0.75, 0.5, 0.6)" sides="7" taper="0.5" material="@Gold"/>
      <Call method="Parts.Gem" at="(0.5, 0.76, 0.5)" size="size * (0.42, 0.24, 0.42)" material="@Gold"/>
    </Method>
    <Method name="Pavilion">
      <For times="4" index="corner">
        <Call method="Column" at="(0.1 + 0.8 * (corner % 2), 0, 0.1 + 0.8 * floor(corner / 2))"
              size="size * (0.13, 0.9, 0.13)"/>
      </For>
      <Box size="size * (1, 0.1, 1)" anchor="(0.5, 1, 0.5)"/>
      <Call method="Idol" size="size * (0.32, 0.62, 0.32)"/>
    </Method>
    <Method name="Rotunda">
      <For times="6" index="corner">
        <Call method="Column" at="(0.5 + 0.41 * cos(corner * 60), 0, 0.5 + 0.41 * sin(corner * 60))"
              size="size * (0.11, 0.88, 0.11)"/>
      </For>
      <Cylinder size="size * (1.04, 0.12, 1.04)" anchor="(0.5, 1, 0.5)" sides="12"/>
      <Call method="Idol" size="size * (0.3, 0.6, 0.3)"/>
    </Method>
    <Method name="Posts">
      <For times="4" index="corner">
        <Box at="(0.15 + 0.7 * (corner % 2), 0, 0.15 + 0.7 * floor(corner / 2))" size="size * (0.13, 1, 0.13)"
             omit="top bottom"/>
      </For>
    </Method>
    <Method name="Niches">
      <Scope name="Ornament">
        <Sides>
          <Box at="(0.5, 0.14, 0)" size="(width * 0.46, height * 0.62, width * 0.02)" material="@Shade"/>
          <GableRoof at="(0.5, 0.76, 0)" size="(width * 0.12, height * 0.15, width * 0.66)" turn="90"/>
          <Cone at="(0.5, 0.14, 0)" size="(width * 0.16, height * 0.24, width * 0.12)" sides="4" material="@Lamplight"/>
        </Sides>
      </Scope>
    </Method>
    <Method name="Cella">
      <Frame size="size * (0.86, 0.92, 0.86)"><Box/><Call method="Niches"/></Frame>
      <For times="4" index="corner">
        <Box at="(0.08 + 0.84 * (corner % 2), 0, 0.08 + 0.84 * floor(corner / 2))" size="size * (0.12, 0.92, 0.12)"/>
      </For>
      <Box size="size * (1, 0.08, 1)" anchor="(0.5, 1, 0.5)"/>
    </Method>
    <Method name="Pillar">
      <Box size="size * (0.85, 0.12, 0.85)"/>
      <Cylinder size="size * (0.6, 0.55, 0.6)" sides="8" taper="0.8" smooth="false"/>
      <Box at="(0.5, 0.54, 0.5)" size="size * (1, 0.05, 1)"/>
      <Frame size="size * (0.86, 0.41, 0.86)" anchor="(0.5, 1, 0.5)"><Box/><Call method="Niches"/></Frame>
    </Method>
    <Method name="Shaft"><Cylinder size="size * (0.6, 1, 0.6)" sides="4" taper="2" turn="45" smooth="false"/></Method>
    <Method name="Pyramid"><HipRoof hip="width / 2"/></Method>
    <Method name="Hip">
      <Box size="size * (1, 0.07, 1)"/>
      <Cylinder at="(0.5, 0.07, 0.5)" size="size * (1.414, 0.33, 1.414)" sides="4" taper="0.5" turn="45"
                smooth="false"/>
      <HipRoof at="(0.5, 0.4, 0.5)" size="size * (0.5, 0.6, 0.5)" hip="width / 2"/>
    </Method>
    <Method name="Pagoda">
      <Call method="Hip" size="size * (1, 0.5, 1)"/>
      <Box at="(0.5, 0.15, 0.5)" size="size * (0.38, 0.38, 0.38)" material="@Timber"/>
      <Call method="Hip" at="(0.5, 0.52, 0.5)" size="size * (0.68, 0.48, 0.68)"/>
    </Method>
    <Method name="Cupola">
      <Box size="size * (1, 0.08, 1)"/>
      <Cylinder at="(0.5, 0.08, 0.5)" size="size * (0.82, 0.22, 0.82)" sides="12" taper="1.12"/>
      <Dome at="(0.5, 0.3, 0.5)" size="size * (0.92, 0.7, 0.92)" sides="12" rings="4"/>
    </Method>
    <Method name="Mound"><Dome sides="6" rings="2" omit="bottom"/></Method>
    <Method name="Gable">
      <GableRoof size="size * (0.86, 0.9, 0.9)" material="@Timber"/>
      <GableRoof size="size * (1, 0.9, 1)" thickness="height * 0.12"/>
    </Method>
    <Method name="Needle">
      <Cone size="size * (0.6, 1, 0.6)" sides="6"/>
      <Scope name="Ornament" at="(0.5, 0.22, 0.5)" size="size * (1, 0.28, 1)"><Call method="Parts.Ball"/></Scope>
    </Method>
    <Method name="Sun">
      <Cylinder size="(depth * 1.4, height - width + depth / 2, depth * 1.4)" sides="6" taper="0.6"/>
      <Call method="Parts.Wheel" size="(width, width, depth * 0.8)" anchor="(0.5, 1, 0.5)"/>
    </Method>
    <Method name="Lantern">
      <Cylinder size="size * (0.6, 0.55, 0.6)" sides="6" taper="0.6" smooth="false"/>
      <Box at="(0.5, 0.55, 0.5)" size="size * (0.8, 0.05, 0.8)"/>
      <Box at="(0.5, 0.6, 0.5)" size="size * (0.5, 0.2, 0.5)" material="@Lamplight"/>
      <Call method="Pyramid" at="(0.5, 0.8, 0.5)" size="size * (1, 0.2, 1)"/>
    </Method>
    <Method name="Obelisk">
      <Box size="size * (1.1, 0.14, 1.1)"/>
      <Cylinder size="size * (1.2, 0.88, 1.2)" sides="4" taper="0.6" turn="45" smooth="false"/>
      <Cone at="(0.5, 0.88, 0.5)" size="size * (0.72, 0.12, 0.72)" sides="4" turn="45" smooth="false"/>
    </Method>
    <Method name="Urn">
      <Box size="size * (0.7, 0.2, 0.7)"/>
      <Cylinder at="(0.5, 0.2, 0.5)" size="size * (0.4, 0.45, 0.4)" sides="8" taper="2.5"/>
      <Cylinder at="(0.5, 0.65, 0.5)" size="size * (1, 0.2, 1)" sides="8" taper="0.5"/>
      <Cylinder at="(0.5, 0.85, 0.5)" size="size * (0.5, 0.15, 0.5)" sides="8" taper="1.4"/>
    </Method>
    <Method name="Brazier">
      <Cylinder size="size * (0.55, 0.4, 0.55)" sides="6" taper="0.4"/>
      <Cylinder at="(0.5, 0.4, 0.5)" size="size * (0.3, 0.25, 0.3)" sides="8" taper="3.3"/>
      <Cone at="(0.5, 0.65, 0.5)" size="size * (0.6, 0.45, 0.6)" sides="5" material="@Lamplight"/>
    </Method>
    <Method name="Bell" description="It hangs upside down">
      <Box size="size * (0.12, 0.45, 0.12)"/>
      <Cylinder at="(0.5, 0.45, 0.5)" size="size * (0.45, 0.55, 0.45)" sides="7" taper="2.2"/>
    </Method>
  </Class>
</Library>
