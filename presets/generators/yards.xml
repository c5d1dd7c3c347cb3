<?xml version="1.0" encoding="UTF-8"?>
<!--
What fills the open ground of a lot. A yard stands in the middle of the largest rectangle in its outline, which is Width
by Depth, and its front faces the street.
-->
<Library version="1">
  <Material name="Turf" colour="#84a552" pattern="grass"/>
  <Material name="BareEarth" colour="#a8936f" pattern="earth"/>
  <Material name="Sand" colour="#d3ba8d" pattern="sand"/>
  <Material name="Gravel" colour="#dbd1b6" pattern="gravel" span="1"/>
  <Material name="ShedRoof" colour="#85744f" pattern="thatch"/>
  <Material name="SnowyLeaves" colour="#d4dedc" pattern="leaves"/>
  <Material name="Wattle" colour="#8a7250" pattern="planks"/>

  <Class name="Yards" description="What yards are made of">
    <Property name="Outline" type="Points"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Property name="RoofFinish" type="Material" default="@ShedRoof"/>
    <Method name="Turf">
      <Scope name="Ground" when="not Snowy">
        <Drape outline="Outline" section="[(0, 0.1, 0), (6, 0.1, 0)]" every="6" skirt="0.1"/>
      </Scope>
    </Method>
    <Method name="Boundary" description="Along the back and one side, since the neighbours fence the rest">
      <Parameter name="_height" type="Number" default="1.2"/>
      <Parameter name="_thickness" type="Number" default="0.1"/>
      <For times="count(Outline)" index="side">
        <Let name="from" value="Outline[side]"/>
        <Let name="to" value="Outline[(side + 1) % count(Outline)]"/>
        <Scope name="Fence" from="from" to="to"
               when="length(to - from) above 2 and (from + to).z below abs((from + to).x)">
          <Repeat axis="x" every="7">
            <Box move="(0, 0, 0.02 + _thickness / 2)" size="(width - 0.02, _height, _thickness)" ground="follow"
                 footing="0.4"
                 omit="bottom"/>
          </Repeat>
        </Scope>
      </For>
    </Method>
    <Method name="Shed">
      <Scope name="Shed" ground="stand" material="@Timber">
        <Box footing="0.6" omit="top bottom"/>
        <GableRoof at="(0.5, 1, 0.5)" size="(width + 0.4, 0.9, depth + 0.5)" material="RoofFinish"/>
        <Scope name="Small" side="front" move="(0, 0, 0.02)" size="(0.8, height - 0.3, 0)" material="@Tar">
          <Rectangle/>
        </Scope>
      </Scope>
    </Method>
    <Method name="Beds">
      <Scope name="Beds" when="not Snowy">
        <Repeat axis="x" every="1.3">
          <Box size="(0.8, 0.34, depth)" ground="stand" footing="0.4" omit="bottom"
               material="pick(vary('crop') * 3, @Greens, @Ploughland, @Greens)"/>
        </Repeat>
      </Scope>
    </Method>
    <Method name="Tree"><Call method="RootedTree" ground="stand"/></Method>
    <Method name="RootedTree" description="It stands on the frame, which may be a quay and not the land">
      <Scope name="Tree">
        <Cylinder size="height * (0.045, 0.55, 0.045)" sides="5" taper="0.6" footing="0.5" omit="top bottom"
                  material="@Bark"/>
        <Call method="Plant.Mass" at="(0.5, 0.28, 0.5)" size="(width * 1.1, height * 0.75, depth * 1.1)"
              material="Snowy ? @SnowyLeaves : pick(vary('leaves') * 3, @OakLeaves1, @OakLeaves2, @OakLeaves3)"/>
      </Scope>
    </Method>
    <Method name="Grove" description="Trees here and there over the frame">
      <Parameter name="_every" type="Number" default="11"/>
      <Parameter name="_share" type="Number" default="0.5"/>
      <Parameter name="_scale" type="Number" default="1"/>
      <Repeat axis="x" every="_every">
        <Repeat axis="z" every="_every">
          <Call method="Tree" when="min(width, depth) above 4.5 and vary('tree') below _share"
                at="(0.3 + 0.4 * vary('x'), 0, 0.3 + 0.4 * vary('z'))"
                size="(6, 9, 6) * _scale * (0.8 + 0.55 * vary('size'))"/>
        </Repeat>
      </Repeat>
    </Method>
  </Class>

  <Class name="Garden" tags="yard" description="Beds, a shed and a fruit tree, in a wattle fence">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Turf"/>
      <Call method="Yards.Boundary" material="@Wattle"/>
      <Frame size="(Width, 1, Depth)" inset="(0.5, 0, 0.5)">
        <Let name="hand" value="random('hand') below 0.5 ? 0 : 1"/>
        <Call method="Yards.Shed" when="depth above 4.5 and width above 3 and random('shed') below 0.65"
              size="(min(width, 2.6 + 1.6 * random('shed size')), 2, 2.4)" anchor="(hand, 0, 0)"/>
        <Call method="Yards.Beds" when="depth above 7 and random('beds') below 0.7" anchor="(hand, 0, 0)"
              move="(0, 0, 3.2)" size="(min(width * 0.6, 7), 1, min(depth - 4.5, 6))"/>
        <Call method="Yards.Tree" when="min(width, depth) above 3.6 and random('tree') below 0.75"
              at="(0.75 - 0.5 * hand, 0, 0.2 + 0.35 * random('tree place'))"
              size="(1, 1.4, 1) * clamp(min(width, depth) * (0.7 + 0.5 * random('tree size')), 4, 9)"/>
        <Call method="Yards.Grove" when="depth above 20" size="(width, 1, depth - 12)" anchor="(0.5, 0, 1)">
          <ParameterMapping name="_every" value="8"/>
          <ParameterMapping name="_share" value="0.35"/>
        </Call>
      </Frame>
    </Method>
  </Class>

  <Class name="Pleasance" tags="yard" description="A lawn with trees, in a low wall">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Turf"/>
      <Call method="Yards.Boundary" material="@Masonry">
        <ParameterMapping name="_height" value="1.5"/>
        <ParameterMapping name="_thickness" value="0.3"/>
      </Call>
      <Call method="Yards.Grove" size="(Width, 1, Depth)"><ParameterMapping name="_every" value="8"/></Call>
    </Method>
  </Class>

  <Class name="Stockyard" tags="yard" description="Bare ground with a store and stacked goods">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@BareEarth"/>
      <Call method="Yards.Boundary" material="@Wattle"><ParameterMapping name="_height" value="1.7"/></Call>
      <Frame size="(Width, 1, Depth)" inset="(0.5, 0, 0.5)">
        <Call method="Yards.Shed" when="depth above 4.5 and random('shed') below 0.7" size="(min(width, 6), 2.3, 2.8)"
              anchor="(0.5, 0, 0)"/>
        <Scope name="Small" at="(0.3 + 0.4 * random('goods'), 0, 0.75)" size="(1, 1, 1)" ground="stand">
          <Call method="Crates.BuildMesh" as="Goods"/>
        </Scope>
      </Frame>
    </Method>
  </Class>

  <Class name="Midden" tags="yard" description="Mud and a lean-to">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@BareEarth"/>
      <Frame size="(Width, 1, Depth)" inset="(0.4, 0, 0.4)">
        <Call method="Yards.Shed" when="random('shed') below 0.6" size="(2.1, 1.6, 1.9)" turn="30 * random('lean') - 15"
              at="(0.5, 0, 0.35)"/>
      </Frame>
    </Method>
  </Class>

  <Class name="Green" tags="yard" description="Open grass, with a tree or two">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Turf"/>
      <Call method="Yards.Grove" size="(Width, 1, Depth)"><ParameterMapping name="_share" value="0.3"/></Call>
    </Method>
  </Class>

  <Class name="Churchyard" tags="yard" description="Grass with headstones">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Turf"/>
      <Frame size="(Width, 1, Depth)" inset="(0.8, 0, 0.8)" material="@Masonry">
        <Repeat axis="x" every="2.4">
          <Repeat axis="z" every="3">
            <Scope name="Small" when="vary('grave') below 0.35" size="(0.6, 0.7 + 0.4 * vary('tall'), 0.16)"
                   ground="stand">
              <Box footing="0.3" omit="bottom"/>
            </Scope>
          </Repeat>
        </Repeat>
        <Call method="Yards.Grove"><ParameterMapping name="_share" value="0.25"/></Call>
      </Frame>
    </Method>
  </Class>

  <Class name="Park" tags="yard" description="A lawn with many trees, and a path across it">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Turf"/>
      <Scope name="Beds" when="random('path') below 0.5" material="@Gravel">
        <Drape outline="[(-1.2, 0, Depth / 2), (1.2, 0, Depth / 2), (1.2, 0, -Depth / 2), (-1.2, 0, -Depth / 2)]"
               section="[(0, 0.2, 0), (3, 0.2, 0)]"/>
      </Scope>
      <Call method="Yards.Grove" size="(Width, 1, Depth)"><ParameterMapping name="_share" value="0.6"/></Call>
    </Method>
  </Class>

  <Class name="Orchard" tags="yard" description="Grass under tall trees, in a low wall">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Turf"/>
      <Call method="Yards.Boundary" material="@Masonry">
        <ParameterMapping name="_height" value="0.9"/>
        <ParameterMapping name="_thickness" value="0.3"/>
      </Call>
      <Call method="Yards.Grove" size="(Width, 1, Depth)">
        <ParameterMapping name="_every" value="9"/>
        <ParameterMapping name="_share" value="0.7"/>
        <ParameterMapping name="_scale" value="1.45"/>
      </Call>
    </Method>
  </Class>

  <Class name="PalmGarden" tags="yard" description="Watered beds under date palms, in a mud wall">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Turf"/>
      <Call method="Yards.Boundary" material="@Mud"><ParameterMapping name="_thickness" value="0.3"/></Call>
      <Repeat axis="x" every="6" size="(Width, 1, Depth)">
        <Repeat axis="z" every="6">
          <Scope name="Tree" when="vary('palm') below 0.75" at="(0.2 + 0.6 * vary('x'), 0, 0.2 + 0.6 * vary('z'))"
                 size="(1, 9 + 6 * vary('tall'), 1)">
            <Call method="Parcel.Palms"/>
          </Scope>
        </Repeat>
      </Repeat>
    </Method>
  </Class>

  <Class name="Forecourt" tags="yard" description="Paving between tall buildings">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Kerbstone"/>
      <Call method="Yards.Grove" size="(Width, 1, Depth)"><ParameterMapping name="_share" value="0.2"/></Call>
    </Method>
  </Class>

  <Class name="DryYard" tags="yard" description="Swept sand in a mud wall, with a palm">
    <Property name="Outline" type="Points" default="[(-4, 0, 7), (4, 0, 7), (4.5, 0, -7), (-4, 0, -7)]"/>
    <Property name="Width" type="Number" default="8" min="3" max="80" unit="m"/>
    <Property name="Depth" type="Number" default="14" min="3" max="120" unit="m"/>
    <Method name="BuildMesh">
      <Call method="Yards.Turf" material="@Sand"/>
      <Call method="Yards.Boundary" material="@Mud">
        <ParameterMapping name="_height" value="1.7"/>
        <ParameterMapping name="_thickness" value="0.3"/>
      </Call>
      <Scope name="Tree" when="min(Width, Depth) above 4.5 and random('palm') below 0.4" ground="stand">
        <Call method="Palm.BuildMesh" as="Palm"><ParameterMapping name="Height" value="6 + 3 * random('tall')"/></Call>
      </Scope>
    </Method>
  </Class>

  <Lod level="1" tag="yard">
    <Delete><Pointcut expression="->.Small"/></Delete>
  </Lod>
  <Lod level="2" tag="yard">
    <Delete><Pointcut expression="->.Beds"/></Delete>
    <Delete><Pointcut expression="->.Fence"/></Delete>
  </Lod>
  <Lod level="3" tag="yard">
    <Delete><Pointcut expression="->.Shed"/></Delete>
  </Lod>
  <Lod level="physics" tag="yard">
    <Delete><Pointcut expression="->.Ground"/></Delete>
    <Delete><Pointcut expression="->.Beds"/></Delete>
    <Delete><Pointcut expression="->.Tree"/></Delete>
  </Lod>
</Library>
