<?xml version="1.0" encoding="UTF-8"?>
<!-- What becomes of a building or a town wall whose instance sets Ruin: from 0 for whole to 1 for stumps. -->
<Library version="1">
  <Material name="Debris" colour="#7d7a58" pattern="plaster"/>
  <Material name="Ivy" colour="#4d7136"/>

  <Aspect name="Ruin" tag="building" sets="Ruin">
    <Stage name="Neglect" optional="true">
      <Introduction>
        <Property name="Ruin" type="Number" default="0.5" min="0" max="1"/>
        <Property name="Grime" type="Number" default="0.75"/>
      </Introduction>
      <Delete>
        <Pointcut expression="->.Pane"/>
        <Pointcut expression="->.Shutters"/>
        <Pointcut expression="->.FlowerBox"/>
        <Pointcut expression="->.Spill"/>
        <Pointcut expression="->.Forge"/>
        <Pointcut expression="->.Dormers"/>
        <Pointcut expression="->.Rooftop"/>
        <Pointcut expression="->.Shopfront"/>
        <Pointcut expression="->.Sign"/>
        <Pointcut expression="->.Balcony"/>
        <Pointcut expression="->.Banners"/>
        <Pointcut expression="->.Doorlights"/>
        <Pointcut expression="->.Doorside"/>
        <Pointcut expression="->.Hay"/>
        <Pointcut expression="->.Hoist"/>
        <Pointcut expression="->.Sails"/>
        <Pointcut expression="->.Flag"/>
        <Pointcut expression="->.Jetty"/>
        <Pointcut expression="->.Ledge"/>
      </Delete>
    </Stage>
    <Stage name="Collapse" optional="true">
      <Before><Pointcut expression="->.Volume"><ExtrudeMethod method="Ruins.Collapse"/></Pointcut></Before>
      <After><Pointcut expression="->.Volume"><ExtrudeMethod method="Ruins.Remains"/></Pointcut></After>
    </Stage>
  </Aspect>

  <Aspect name="RuinedWalls" class="TownWall, MudWall, Palisade" sets="Ruin">
    <Stage name="Breaches" optional="true">
      <Introduction><Property name="Ruin" type="Number" default="0.5" min="0" max="1"/></Introduction>
      <Substitute>
        <Pointcut expression="->.Extrusion"><ExtrudeMethod method="Ruins.Stump"/></Pointcut>
        <Pointcut expression="->.Corner"><ExtrudeMethod method="Ruins.Stump" size="size * (0.9, 1.15, 0.9)"/></Pointcut>
      </Substitute>
    </Stage>
  </Aspect>

  <Aspect name="RuinedTowers" class="TownWall" sets="Ruin">
    <Stage name="Collapse" optional="true">
      <Delete><Pointcut expression="->.Tower"/></Delete>
    </Stage>
    <Stage name="Shells" optional="true">
      <Before>
        <Pointcut expression="->.Segment">
          <ExtrudeMethod method="Ruins.Shell" at="(0, 0, 0.5)" size="(5.6, Height + 4.5, 5.6)" ground="stand"/>
          <ExtrudeMethod method="Ruins.Shell" when="endsOpen" at="(1, 0, 0.5)" size="(5.6, Height + 4.5, 5.6)"
                         ground="stand"/>
        </Pointcut>
      </Before>
    </Stage>
  </Aspect>

  <Aspect name="RuinedGates" class="Gate" sets="Ruin">
    <Stage name="Collapse" optional="true">
      <Introduction><Property name="Ruin" type="Number" default="0.5" min="0" max="1"/></Introduction>
      <Delete><Pointcut expression="->.Crest"/></Delete>
    </Stage>
  </Aspect>

  <Class name="Ruins">
    <Property name="Ruin" type="Number" default="0.5" min="0" max="1"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>

    <Method name="Collapse">
      <Scope name="Break"><Call method="Skyline"/></Scope>
    </Method>

    <Method name="Skyline">
      <Parameter name="_grain" type="Number" default="0.6"/>
      <Decay amount="Ruin" grain="_grain"/>
    </Method>

    <Method name="Remains">
      <Scope name="Ornament" material="@Ivy">
        <Faces kind="street yard">
          <Repeat axis="x" every="2.2" size="(width, 1, 0)">
            <For times="vary('ivy') below 0.2 + 0.3 * Ruin ? 3 + 6 * vary('climb') : 0" index="shoot">
              <Dome move="(1.3 * vary('across') - 0.65, 0.42 * shoot, 0)"
                    tint="(1, 1, 1) * (0.75 + 0.25 * vary('green'))"
                    size="(1.4 - 0.1 * shoot, 0.14 + 0.01 * shoot, 1.1 - 0.06 * shoot)" pitch="90" sides="5" rings="1"
                    smooth="false" omit="bottom"/>
            </For>
          </Repeat>
        </Faces>
      </Scope>
      <Decay amount="0"/>
      <Scope name="Earth" size="(width, 0.08 + height / 400, depth)" material="@Debris"><Fill kind="top"/></Scope>
      <Let name="heaps" value="min(1 + area() * Ruin / 11, 14)"/>
      <For times="heaps" index="heap">
        <Let name="place" value="size * (vary('x') - 0.5, 0, vary('z') - 0.5) * 0.8"/>
        <Let name="girth" value="min(2 + 2 * vary('girth'), min(min(width, depth), height) * 0.6)"/>
        <Frame when="inside(place) or heap is 0 and inside()" move="inside(place) ? place : (0, 0, 0)"
               size="girth * (1, 0.2 + 0.25 * Ruin, 1)" turn="360 * vary('turn')">
          <Scope name="Rubble" when="heap % 3 is not 1" material="BaseFinish" tint="(0.8, 0.8, 0.76)">
            <Dome sides="6" rings="2" smooth="false" omit="bottom"/>
            <Scope name="Ornament" material="@Timber">
              <Box move="(0, 0.2, -depth / 2)" size="(0.18, girth * 1.2, 0.18)" pitch="50 + 25 * vary('lean')"/>
            </Scope>
          </Scope>
          <Scope name="Growth" when="heap % 3 is 1" size="girth * (0.9, 0.5 + 0.5 * Ruin, 0.9)" material="@Ivy">
            <For times="3" index="mass">
              <Dome move="size * 0.22 * (cos(mass * 120), mass * 0.8, sin(mass * 120))"
                    size="size * (0.8 - 0.12 * mass)"
                    footing="mass * 0.2" sides="6" rings="2" omit="bottom" tint="(1, 1, 1) * (0.8 + 0.1 * mass)"/>
            </For>
          </Scope>
        </Frame>
      </For>
      <Scope name="Ornament" material="WallFinish" tint="(0.85, 0.85, 0.82)">
        <Faces kind="street yard">
          <For times="min(width * Ruin * 0.8, 12)">
            <Box move="(width * (vary('along') - 0.5), 0, 0.2 + 0.8 * vary('out'))"
                 size="(0.55, 0.3, 0.36) * (0.6 + vary('size'))"
                 turn="180 * vary('turn')" ground="stand" footing="0.2" omit="bottom"/>
          </For>
        </Faces>
      </Scope>
    </Method>

    <Method name="Heap"><Cone sides="4" smooth="false" omit="bottom"/></Method>

    <Method name="Shell" description="What is left of a round tower">
      <Polygon sides="8" footing="2" turn="360 * vary('turn')">
        <Decay amount="0.6 + 0.4 * Ruin * vary('fall')" grain="1.3" thickness="0.8"/>
        <Fill kind="wall"/>
        <Decay amount="0"/>
      </Polygon>
    </Method>

    <Method name="Stump" description="A piece of a town wall, broken down">
      <Let name="left" value="1 - Ruin * (0.15 + 0.8 * vary('breach'))"/>
      <Let name="outline" value="[(-width / 2, -1, 0)]"/>
      <For times="max(2, min(width / 1.3, 12))" index="stone" count="stones">
        <Append name="outline" value="(width * (stone / (stones - 1) - 0.5),
                                       height * left * (1 - Ruin * 0.45 * vary('stone')), 0)"/>
      </For>
      <Append name="outline" value="(width / 2, -1, 0)"/>
      <Sweep path="[(0, 0, depth / 2), (0, 0, -depth / 2)]" profile="outline" caps="true"/>
    </Method>
  </Class>

  <Lod level="1" tag="building" sets="Ruin">
    <Substitute>
      <Pointcut expression="->.Break">
        <ExtrudeMethod method="Ruins.Skyline"><ParameterMapping name="_grain" value="1.3"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" tag="building" sets="Ruin">
    <Substitute>
      <Pointcut expression="->.Window"><ExtrudeMethod method="Plain.Panel" material="@Shade"/></Pointcut>
      <Pointcut expression="->.Door"><ExtrudeMethod method="Plain.Panel" material="@Shade"/></Pointcut>
      <Pointcut expression="->.Rubble"><ExtrudeMethod method="Ruins.Heap"/></Pointcut>
      <Pointcut expression="->.Growth"><ExtrudeMethod method="Ruins.Heap"/></Pointcut>
      <Pointcut expression="->.Break">
        <ExtrudeMethod method="Ruins.Skyline"><ParameterMapping name="_grain" value="3.2"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
  <Lod level="3" tag="building" sets="Ruin">
    <Substitute>
      <Pointcut expression="->.Rubble"><ExtrudeMethod method="Ruins.Heap" when="heap is 0"/></Pointcut>
      <Pointcut expression="->.Growth"><ExtrudeMethod method="Ruins.Heap" when="heap is 1"/></Pointcut>
      <Pointcut expression="->.Break">
        <ExtrudeMethod method="Ruins.Skyline"><ParameterMapping name="_grain" value="7"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
</Library>
