<?xml version="1.0" encoding="UTF-8"?>
<!-- What a town has besides its buildings and its wall. -->
<Library version="1">
  <Material name="Paving" colour="#b9ad98" pattern="cobbles"/>

  <Class name="Street" description="Paving draped on the ground, with skirts that reach into it">
    <Property name="PolyLine" type="Points" default="[(-12, 0, 0), (0, 0, 2), (12, 0, 0)]"/>
    <Property name="Width" type="Number" default="5" min="2" max="60" unit="m"/>
    <Property name="Lift" type="Number" default="0.14" min="0" max="0.5" unit="m"/>
    <Method name="BuildMesh">
      <Let name="section" value="[(-Width / 2 - 1.5, -0.25, 0)]"/>
      <For times="ceil(Width / 4) + 1" index="point" count="points">
        <Append name="section" value="(Width * (point / (points - 1) - 0.5), Lift, 0)"/>
      </For>
      <Append name="section" value="(Width / 2 + 1.5, -0.25, 0)"/>
      <Scope name="Paving" material="@Paving">
        <Sweep path="PolyLine" profile="section" drape="true"/>
      </Scope>
    </Method>
  </Class>

  <Class name="Well">
    <Method name="BuildMesh">
      <Frame size="(2.4, 1.1, 2.4)" material="@Masonry">
        <Cylinder size="(4.2, 0.4, 4.2)" sides="8" smooth="false" footing="0.6" omit="bottom"/>
        <Cylinder sides="8" smooth="false" omit="bottom"/>
        <Cylinder size="(1.8, 1.12, 1.8)" sides="8" omit="bottom" material="@Glass"/>
        <For times="2" index="post">
          <Box at="(0.06 + 0.88 * post, 0, 0.5)" size="(0.16, 3.3, 0.16)" omit="top bottom" material="@Timber"/>
        </For>
        <GableRoof move="(0, 2.6, 0)" size="(2.9, 0.9, 2.4)" thickness="0.14" material="@Slate"/>
      </Frame>
    </Method>
  </Class>
</Library>
