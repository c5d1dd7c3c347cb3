<?xml version="1.0" encoding="UTF-8"?>
<!-- What lies on the ground in any outline: junctions, squares and fields. And the pavement round a block. -->
<Library version="1">
  <Material name="Kerbstone" colour="#b8b6b0" pattern="plate"/>

  <Class name="Patch" description="A surface of any outline, draped on the ground">
    <Property name="Outline" type="Points" default="[(-6, 0, 4), (5, 0, 6), (7, 0, -3), (-4, 0, -6)]"/>
    <Property name="Lift" type="Number" default="0.18" min="0" max="0.5" unit="m"/>
    <Property name="Finish" type="Material" default="@Paving"/>
    <Property name="Step" type="Number" default="3.6" min="1" max="30" unit="m" description="The size of its cells"/>
    <Method name="BuildMesh">
      <Scope name="Surface" material="Finish">
        <Drape outline="Outline" section="[(0, Lift, 0), (Step, Lift, 0)]" every="Step" skirt="0.6"/>
      </Scope>
    </Method>
    <Method name="Coarse">
      <Drape outline="Outline" section="[(0, Lift + 0.1, 0), (12, Lift + 0.1, 0)]" every="12"/>
    </Method>
  </Class>
  <Lod level="3" class="Patch">
    <Substitute><Pointcut expression="->.Surface"><ExtrudeMethod method="Patch.Coarse"/></Pointcut></Substitute>
  </Lod>

  <Node type="Patch" name="Paving"/>
  <Node type="Patch" name="Crossroads">
    <Stage name="Earth">
      <Introduction><Property name="Finish" type="Material" default="@Track"/></Introduction>
    </Stage>
  </Node>
  <Node type="Patch" name="SandPaving">
    <Stage name="Sand">
      <Introduction><Property name="Finish" type="Material" default="@Flagstones"/></Introduction>
    </Stage>
  </Node>
  <Node type="Patch" name="AsphaltPaving">
    <Stage name="Asphalt">
      <Introduction><Property name="Finish" type="Material" default="@Asphalt"/></Introduction>
    </Stage>
  </Node>

  <Class name="Pavement" description="A footway with a kerb on each side">
    <Property name="PolyLine" type="Points" default="[(-12, 0, 0), (0, 0, 0), (0, 0, 10)]"/>
    <Property name="Width" type="Number" default="3" min="0.5" max="8" unit="m"/>
    <Property name="Lift" type="Number" default="0.3" min="0" max="0.5" unit="m"/>
    <Method name="BuildMesh">
      <Sweep path="PolyLine" drape="true" material="@Kerbstone"
             profile="[(-Width / 2, -0.2, 0), (-Width / 2, Lift, 0), (Width / 2, Lift, 0), (Width / 2, -0.2, 0)]"/>
    </Method>
  </Class>

  <Class name="Parcel" description="A field of any outline, with furrows along Z and hedges on some of its sides">
    <Property name="Outline" type="Points" default="[(-12, 0, 22), (13, 0, 19), (10, 0, -20), (-11, 0, -23)]"/>
    <Property name="Crop" type="Number" default="0" min="0" max="127"
              description="Its index among the catalogue's crops"/>
    <Property name="HedgeFinish" type="Material" default="@Privet"/>
    <Property name="IsHedged" type="Boolean" default="true" description="That shrubs grow on its banks"/>
    <Property name="Snowy" type="Boolean" default="false"/>
    <Property name="CropFinish" type="Material" default="pick(Crop, @Wheat, @Greens, @Ploughland, @Hay)"
              description="In a world, the catalogue's colour for the crop"/>
    <Method name="BuildMesh">
      <Scope name="Crop" material="CropFinish" tint="(1, 1, 1) * (0.88 + 0.12 * random('ripeness'))">
        <Drape outline="Outline" section="[(0, 0.24, 0), (1.4, 0.42, 0), (2.8, 0.24, 0)]" every="8" skirt="0.6"/>
      </Scope>
      <For times="count(Outline)" index="side">
        <Let name="from" value="Outline[side]"/>
        <Let name="to" value="Outline[(side + 1) % count(Outline)]"/>
        <Scope name="Hedgerow" when="length(to - from) above 14 and vary('hedge') above 0.55" material="HedgeFinish">
          <Let name="line" value="[from]"/>
          <For times="ceil(length(to - from) / 9)" index="step" count="steps">
            <Append name="line" value="mix(from, to, (step + 1) / steps)"/>
          </For>
          <Sweep path="line" profile="[(-0.6, -0.3, 0), (-0.35, 1.2, 0), (0.35, 1.3, 0), (0.6, -0.3, 0)]" drape="true"/>
          <Scope name="Shrubs" when="IsHedged" from="from" to="to" material="Snowy ? @SnowyLeaves : @BushLeaves1">
            <Repeat axis="x" every="2.6">
              <Leaves size="(3.6, 2 + 0.9 * vary('height'), 2.2)" ground="stand" cards="3" turn="40 * vary('turn') - 20"
                      footing="0.3"/>
            </Repeat>
          </Scope>
          <Scope name="Standard" when="vary('standard') above 0.55" move="mix(from, to, 0.2 + 0.6 * vary('place'))"
                 size="(8, 11, 8) * (0.7 + 0.6 * vary('size'))">
            <Call method="Yards.Tree"/>
          </Scope>
        </Scope>
      </For>
    </Method>
    <Method name="Palms">
      <Frame ground="stand" size="height * (0.04, 0.85, 0.04)" roll="14 * vary('lean') - 7">
        <Call method="Plant.Stem" material="@PalmBark"/>
        <Fronds at="(0.5, 1, 0.5)" size="height * (0.8, 0.48, 0.8)" anchor="(0.5, 0.5, 0.5)" cards="7"
                material="@PalmFronds2"/>
      </Frame>
    </Method>
    <Method name="Level">
      <Parameter name="_step" type="Number" default="9"/>
      <Drape outline="Outline" section="[(0, 0.36, 0), (_step, 0.36, 0)]" every="_step"/>
    </Method>
  </Class>
  <Node type="Parcel" name="OasisParcel">
    <Stage name="Oasis">
      <Introduction>
        <Property name="HedgeFinish" type="Material" default="@Mud"/>
        <Property name="IsHedged" type="Boolean" default="false"/>
      </Introduction>
      <Substitute><Pointcut expression="->.Standard"><ExtrudeMethod method="Parcel.Palms"/></Pointcut></Substitute>
    </Stage>
  </Node>
  <Lod level="2" class="Parcel">
    <Delete><Pointcut expression="->.Shrubs"/></Delete>
    <Substitute><Pointcut expression="->.Crop"><ExtrudeMethod method="Parcel.Level"/></Pointcut></Substitute>
  </Lod>
  <Lod level="3" class="Parcel">
    <Substitute>
      <Pointcut expression="->.Crop">
        <ExtrudeMethod method="Parcel.Level"><ParameterMapping name="_step" value="15"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
  </Lod>
</Library>
