<?xml version="1.0" encoding="UTF-8"?>
<!-- What is travelled on. -->
<Library version="1">
  <Material name="Paving" colour="#bba98c" pattern="cobbles"/>
  <Material name="Gutter" colour="#8f8672" pattern="masonry" rough="0.5" span="1"/>
  <Material name="Footway" colour="#b9b09c" pattern="masonry"/>
  <Material name="Flagstones" colour="#d9c198" pattern="masonry"/>
  <Material name="Dressing" colour="#d8ceb8" pattern="plaster"/>
  <Material name="Track" colour="#c4ad82" pattern="earth"/>

  <Class name="Way" description="A surface draped on the ground, with skirts that reach into it">
    <Property name="PolyLine" type="Points" default="[(-12, 0, 0), (0, 0, 2), (12, 0, 0)]"/>
    <Property name="Width" type="Number" default="5" min="2" max="60" unit="m"/>
    <Property name="Lift" type="Number" default="0.14" min="0" max="0.5" unit="m"/>
    <Property name="Finish" type="Material" default="@Paving"/>
    <Method name="BuildMesh">
      <Scope name="Paving" material="Finish">
        <Call method="Drape"/>
      </Scope>
    </Method>
    <Method name="Drape">
      <Let name="section" value="[(-Width / 2 - 0.9, -0.25, 0)]"/>
      <For times="ceil(Width / 3.6) + 1" index="point" count="points">
        <Append name="section" value="(Width * (point / (points - 1) - 0.5), Lift, 0)"/>
      </For>
      <Append name="section" value="(Width / 2 + 0.9, -0.25, 0)"/>
      <Sweep path="PolyLine" profile="section" drape="true"/>
    </Method>
  </Class>

  <Node type="Way" name="Street" drawn="true">
    <Stage name="Gutter">
      <Substitute><Pointcut expression="->.Drape"><ExtrudeMethod method="WayParts.Guttered"/></Pointcut></Substitute>
    </Stage>
  </Node>

  <Node type="Way" name="Road" drawn="true">
    <Stage name="Earth">
      <Introduction>
        <Property name="Finish" type="Material" default="@Track"/>
      </Introduction>
    </Stage>
  </Node>

  <Node type="Way" name="SandStreet">
    <Stage name="Sand">
      <Introduction>
        <Property name="Finish" type="Material" default="@Flagstones"/>
      </Introduction>
    </Stage>
  </Node>

  <Node type="Way" name="Stairs">
    <Stage name="Treads">
      <After>
        <Pointcut expression="->.Paving"><ExtrudeMethod method="WayParts.Treads"/></Pointcut>
      </After>
    </Stage>
    <Lod level="1">
      <Delete><Pointcut expression="->.Treads"/></Delete>
    </Lod>
    <Lod level="physics">
      <Delete><Pointcut expression="->.Treads"/></Delete>
    </Lod>
  </Node>

  <Class name="WayParts">
    <Property name="PolyLine" type="Points"/>
    <Property name="Width" type="Number" default="5"/>
    <Property name="Lift" type="Number" default="0.14"/>
    <Method name="Ribbon">
      <Sweep path="PolyLine" profile="[(-Width / 2, Lift + 0.1, 0), (Width / 2, Lift + 0.1, 0)]" drape="true"
             caps="false"/>
    </Method>
    <Method name="Guttered" description="Cobbles between a gutter down the middle and a flagged footway on each side">
      <Let name="half" value="Width / 2"/>
      <Let name="kerb" value="half - min(Width * 0.14, 1)"/>
      <Sweep path="PolyLine" profile="[(-0.16, Lift, 0), (0.16, Lift, 0)]" drape="true" material="@Gutter"/>
      <For times="2" index="hand">
        <Let name="cobbles" value="[]"/>
        <For times="ceil(kerb / 3.6) + 1" index="point" count="points">
          <Append name="cobbles" value="(hand is 0 ? mix(-kerb, -0.16, point / (points - 1))
                                                   : mix(0.16, kerb, point / (points - 1)), Lift, 0)"/>
        </For>
        <Sweep path="PolyLine" profile="cobbles" drape="true"/>
      </For>
      <Sweep path="PolyLine" profile="[(-half - 0.9, -0.25, 0), (-half, Lift, 0), (-kerb, Lift, 0)]" drape="true"
             material="@Footway"/>
      <Sweep path="PolyLine" profile="[(kerb, Lift, 0), (half, Lift, 0), (half + 0.9, -0.25, 0)]" drape="true"
             material="@Footway"/>
    </Method>
    <Method name="Treads">
      <Segments path="PolyLine" material="@Masonry">
        <Repeat axis="x" every="0.6">
          <Box size="(width + 0.06, Lift + 0.2, Width)" ground="stand" footing="0.8" omit="bottom"/>
        </Repeat>
      </Segments>
    </Method>
  </Class>

  <Class name="Bridge" description="Its origin is halfway between the ends of its deck, which runs along Z">
    <Property name="Length" type="Number" default="24" min="6" max="120" unit="m"/>
    <Property name="Width" type="Number" default="5" min="2" max="10" unit="m"/>
    <Property name="Climb" type="Number" default="0" min="-4" max="4" unit="m" description="From end to end"/>
    <Property name="Hump" type="Number" default="1.2" min="0" max="4" unit="m"/>
    <Property name="Clearance" type="Number" default="1.5" min="0" max="8" unit="m" description="Down to the water"/>
    <Property name="Footing" type="Number" default="3" min="0" max="12" unit="m" description="Down into the bed"/>
    <Method name="BuildMesh">
      <Let name="deck" value="[(0, -Climb / 2, -Length / 2)]"/>
      <Let name="side" value="[(-Length / 2, -Footing, 0), (-Length / 2, -Climb / 2 - 0.05, 0)]"/>
      <For times="8" index="step">
        <Let name="along" value="(step + 1) / 8 - 0.5"/>
        <Let name="rise" value="Climb * along + Hump * (1 - 4 * along * along)"/>
        <Append name="deck" value="(0, rise, Length * along)"/>
        <Append name="side" value="(Length * along, rise - 0.05, 0)"/>
      </For>
      <Append name="side" value="(Length / 2, -Footing, 0)"/>
      <For times="clamp(round(Length / 13), 1, 12)" index="arch" count="arches">
        <Let name="middle" value="0.8 * (0.5 - (arch + 0.5) / arches)"/>
        <Let name="half" value="0.33 * Length / arches"/>
        <Let name="crown" value="max(Climb * middle + Hump * (1 - 4 * middle * middle) - 0.6, 0.2 - Clearance)"/>
        <Let name="spring" value="max(crown - half * 0.7, -Clearance - 0.3)"/>
        <Append name="side" value="(Length * middle + half, -Footing, 0)"/>
        <For times="7" index="stone">
          <Append name="side"
                  value="(Length * middle + half * cos(stone * 30), mix(spring, crown, sin(stone * 30)), 0)"/>
        </For>
        <Append name="side" value="(Length * middle - half, -Footing, 0)"/>
        <Scope name="Voussoirs" material="@Dressing">
          <For times="6" index="stone">
            <Let name="start" value="stone * 30"/>
            <Frame from="(0, mix(spring, crown, sin(start)), Length * middle + half * cos(start))"
                   to="(0, mix(spring, crown, sin(start + 30)), Length * middle + half * cos(start + 30))">
              <Box size="(width - 0.03, 0.4, Width + 1.14)" at="(0.5, 0, 0.5)" anchor="(0.5, 0.3, 0.5)"
                   tint="(1, 1, 1) * (0.88 + 0.12 * vary('stone'))"/>
            </Frame>
          </For>
        </Scope>
      </For>
      <Scope name="Arches" material="@Masonry">
        <Sweep path="[(-Width / 2 - 0.4, 0, 0), (Width / 2 + 0.4, 0, 0)]" profile="side" caps="true" coursed="true"/>
      </Scope>
      <Scope name="Deck" material="@Paving">
        <Sweep path="deck" profile="[(-Width / 2, 0, 0), (Width / 2, 0, 0)]"/>
      </Scope>
      <For times="2" index="hand">
        <Scope name="Parapet" move="((hand - 0.5) * (Width + 0.5), 0, 0)" material="@Masonry">
          <Sweep path="deck" profile="[(-0.25, -0.3, 0), (-0.25, 0.85, 0), (0.25, 0.85, 0), (0.25, -0.3, 0)]"
                 caps="true"/>
          <Sweep path="deck" caps="true" material="@Dressing"
                 profile="[(-0.34, 0.85, 0), (-0.34, 1, 0), (0, 1.08, 0), (0.34, 1, 0), (0.34, 0.85, 0)]"/>
          <For times="2" index="end">
            <Box move="(0, (end - 0.5) * Climb, (end - 0.5) * (Length - 0.6))" size="(0.8, 1.3, 0.8)" footing="1.5"
                 omit="bottom" material="@Dressing"/>
          </For>
        </Scope>
      </For>
    </Method>
  </Class>

  <Class name="Jetty" description="Planks on piles, with a boat at the far end">
    <Property name="PolyLine" type="Points" default="[(-12, 1.5, 0), (12, 1.5, 0)]"/>
    <Property name="Width" type="Number" default="3" min="1.5" max="8" unit="m"/>
    <Property name="Footing" type="Number" default="3" min="0" max="12" unit="m"/>
    <Property name="Freeboard" type="Number" default="1.4" min="0" max="4" unit="m" description="At the far end"/>
    <Method name="BuildMesh">
      <Scope name="Deck" material="@Timber">
        <Sweep path="PolyLine" caps="true"
               profile="[(-Width / 2, -0.3, 0), (-Width / 2, 0, 0), (Width / 2, 0, 0), (Width / 2, -0.3, 0)]"/>
      </Scope>
      <Segments path="PolyLine" material="@Timber">
        <Scope name="Piles" size="(width, 0.7, Width)">
          <Repeat axis="x" every="3.5">
            <For times="2" index="hand">
              <Cylinder at="(1, 0, hand)" size="(0.35, height, 0.35)" footing="Footing" sides="6" omit="bottom"/>
            </For>
          </Repeat>
        </Scope>
        <Frame at="(1, 0, 0.5)" size="(0, 1, 0)">
          <Call method="Boat.BuildMesh" as="Moored" move="(-4, -Freeboard, Width / 2 + 1.8)" turn="90"/>
        </Frame>
      </Segments>
    </Method>
  </Class>

  <Lod level="3" class="Way">
    <Substitute><Pointcut expression="->.Drape"><ExtrudeMethod method="WayParts.Ribbon"/></Pointcut></Substitute>
  </Lod>
  <Lod level="2" class="Bridge">
    <Delete><Pointcut expression="->.Parapet"/><Pointcut expression="->.Voussoirs"/></Delete>
  </Lod>
  <Lod level="physics" class="Bridge">
    <Delete><Pointcut expression="->.Voussoirs"/></Delete>
  </Lod>
  <Lod level="2" class="Jetty">
    <Delete><Pointcut expression="->.Piles"/></Delete>
  </Lod>
</Library>
