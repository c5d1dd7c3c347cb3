<?xml version="1.0" encoding="UTF-8"?>
<!--
What every building is made with: a lot, walls on any polygon, and roofs. They leave empty scopes, into which a style
weaves its blocks. The LOD rules at the end serve every class that has the tag `building`.
-->
<Library version="1">
  <Record name="Floor" description="One storey">
    <Field name="rise" type="Number" default="3" unit="m"/>
  </Record>

  <Record name="Look" description="How the walls of one part of a building differ from a house's">
    <Field name="door" type="Vector" default="(1.15, 2.15, 0)" description="Its width and height"/>
    <Field name="blind" type="Number" default="0.12" description="The share of the bays that have no window"/>
    <Field name="scale" type="Number" default="1" description="Of the bays and the windows"/>
    <Field name="jetty" type="Number" default="0" description="How far the upper storeys stand over the street"/>
    <Field name="loading" type="Boolean" default="false" description="Whether every storey has a door"/>
    <Field name="framed" type="Boolean" default="true"/>
    <Field name="inner" type="Choice" of="Inner" default="floored" description="If the building is enterable"/>
    <Field name="thickness" type="Number" default="0.3" unit="m" description="Of its walls, likewise"/>
    <Field name="unit" type="Number" default="0" description="Parts of different units share no rooms"/>
  </Record>
  <Choice name="Inner" options="floored lofty solid"/>

  <Class name="Construction">
    <Property name="Width" type="Number" default="8" min="4" max="200" unit="m"/>
    <Property name="Depth" type="Number" default="10" min="4" max="200" unit="m"/>
    <Property name="Storeys" type="Number" default="2" min="1" max="60"/>
    <Property name="Footing" type="Number" default="0.4" min="0" max="5" unit="m"/>
    <Property name="StepsHeight" type="Number" default="0.3" min="0" max="1.5" unit="m"/>
    <Property name="Resource" type="Number" default="0" min="0" max="15"
              description="Its index among the catalogue's resources"/>
    <Property name="JoinedLeft" type="Boolean" default="false"/>
    <Property name="JoinedRight" type="Boolean" default="false"/>
    <Property name="Footprint" type="Points" description="Each corner, with the kind of the edge that starts there"
              default="[(-Width / 2, street, Depth / 2), (Width / 2, JoinedRight ? party : yard, Depth / 2),
                        (Width / 2, yard, -Depth / 2), (-Width / 2, JoinedLeft ? party : yard, -Depth / 2)]"/>
    <Property name="Drawn" type="Boolean" default="false" description="Whether the footprint is the designer's own"/>
    <Property name="DoorAt" type="Vector" default="(0, 0, Depth / 2)"/>
    <Property name="Frontage" type="Number" default="Width" unit="m" description="Of the wall that has the door"/>
    <Property name="StoreyHeight" type="Number" default="3" min="2.4" max="5" unit="m"/>
    <Property name="Floors" type="Records" of="Floor" description="From the ground up. The last one repeats."
              default="[Floor(rise: StoreyHeight + 0.2),
                        Floor(rise: StoreyHeight - 0.1 + 0.3 * random('storey height'))]"/>
    <Property name="BayWidth" type="Number" default="2.6" min="1.5" max="8" unit="m"/>
    <Property name="WindowWidth" type="Number" default="1" min="0.3" max="4" unit="m"/>
    <Property name="WindowSill" type="Number" default="0.33" description="As a share of the storey's height"/>
    <Property name="WindowHead" type="Number" default="0.78" description="As a share of the storey's height"/>
    <Property name="StoneBase" type="Number" default="0" min="0" max="1"
              description="The share of the buildings whose ground storey is of their base's material"/>
    <Property name="RoofPitch" type="Number" default="45" min="0" max="65" unit="°"/>
    <Property name="Grime" type="Number" default="0.4" min="0" max="1"/>
    <Property name="Climbers" type="Number" default="0" min="0" max="1"
              description="The share of the buildings that have ivy by the door"/>
    <Property name="Occlusion" type="Number" default="0.8" min="0" max="1"/>
    <Property name="Bays" type="Number" default="0" description="Of the wall being built, for its Framing"/>
    <Property name="Far" type="Boolean" default="false" description="The LOD rules set it from level 2 on"/>
    <Property name="FarColour" type="Vector" description="Of the walls being built, with all that is on them"/>
    <Property name="FarFinish" type="Material"
              description="With FarTone, it gives a bare wall and its panes that colour"/>
    <Property name="FarTone" type="Vector"/>
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="Pale_WallFinish" type="Material" default="WallFinish"
              description="A style makes it from its walls'"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Property name="GlassFinish" type="Material" default="@Glass"/>
    <Property name="ClearGlassFinish" type="Material" default="@ClearGlass" description="Before a room"/>
    <Property name="Enterable" type="Boolean" default="false" description="A style's rooms set it"/>

    <Method name="Begin" description="Call it first, at the level of the floor">
      <!-- A class gains only the properties that it names, and a town may set these on any building. -->
      <Let name="resource" value="Resource"/>
      <Let name="joined" value="JoinedLeft or JoinedRight"/>
      <Let name="drawn" value="Drawn"/>
      <Let name="storeys" value="Storeys"/>
      <Let name="footing" value="Footing"/>
      <Scope name="Weathering">
        <Wear grime="Grime * (0.6 + 0.8 * random('grime'))" reach="Floors[0].rise" occlusion="Occlusion"/>
      </Scope>
      <Scope name="Distance"/>
      <Frame move="DoorAt" size="(Frontage, Floors[0].rise, 0)">
        <Socket name="Door"/>
        <Scope name="Steps"><Call method="Doorsteps"/></Scope>
        <Scope name="Ornament" when="Frontage above 5 and Storeys above 1 and random('climber') below Climbers"
               move="((random('climber side') above 0.5 ? 1 : -1) * min(Frontage / 2 - 0.7, 4), 0, 0.12)">
          <For times="3" index="shoot">
            <Leaves move="(0.7 * vary('stray') - 0.35, shoot * 1.05 - 0.3, 0)" cards="3" material="@BushLeaves1"
                    size="(0.9 + 0.5 * vary('spread'), 1.5, 0.45)" turn="shoot * 7 - 7"/>
          </For>
        </Scope>
        <Scope name="Ornament" when="Climbers above 0 and Frontage above 4" material="@Stalks">
          <For times="3" index="weed">
            <Tuft when="vary('weed') above 0.35" move="((weed % 2 - 0.5) * mix(2.4, Frontage, vary('along')), 0, 0.2)"
                  size="(0.9, 0.4 + 0.3 * vary('tall'), 0.5)" ground="stand" cards="2"/>
          </For>
        </Scope>
        <Scope name="Spill" when="random('at home') above 0.45">
          <Light move="(0, 2.4, 1.3)" colour="colour(@Lamplight)" range="9" candela="9"/>
        </Scope>
      </Frame>
    </Method>

    <Method name="Doorsteps">
      <Parameter name="_breadth" type="Number" default="1.8"/>
      <Let name="steps" value="ceil(StepsHeight / 0.2)"/>
      <Let name="tread" value="max(0.95 / max(steps, 2), Enterable ? 0.24 : 0)"/>
      <Scope name="Treads" when="steps above 0" move="(0, -StepsHeight, 0)"
             size="(_breadth, StepsHeight, steps * tread)" anchor="(0.5, 0, 0)" material="BaseFinish">
        <For times="steps" index="step">
          <Box at="(0.5, 1, 0)" move="(0, -0.02 - step * StepsHeight / steps, step * tread)" size="(width, 0, tread)"
               anchor="(0.5, 0, 0)" footing="StepsHeight + 0.3" omit="back bottom"/>
        </For>
      </Scope>
    </Method>

    <Method name="MeasureLift" description="Finds how far a floor that is walked on must rise to clear the ground">
      <Parameter name="_lift" type="Number" default="0"/>
      <Let name="base" value="position().y"/>
      <For times="Enterable ? 49 : 0" index="probe">
        <Frame at="(probe % 7 / 6, 0, floor(probe / 7) / 6)" size="(0, 0, 0)" ground="stand">
          <Set name="_lift" value="max(_lift, position().y + 0.2 - base)"/>
        </Frame>
      </For>
    </Method>

    <Method name="Ramp" description="Under a lintel a character has no room to step up, so it walks on this">
      <Let name="breadth" value="width"/>
      <Box from="(0, height, -depth / 2)" to="(0, -height * 0.3, depth * 0.85)" size="(width, 0, breadth)"
           footing="1"/>
    </Method>

    <Method name="Measure" description="Adds up the heights of some storeys">
      <Parameter name="_storeys" type="Number" default="Storeys"/>
      <Parameter name="_total" type="Number" default="0"/>
      <For times="_storeys" index="storey"><Set name="_total" value="_total + Floors[storey].rise"/></For>
    </Method>

    <Method name="Walls" description="Lays out the walls of the current polygon, as high as the frame">
      <Parameter name="_storeys" type="Number" default="Storeys"/>
      <Parameter name="_look" type="Record" of="Look" default="Look()"/>
      <Let name="total" value="0"/>
      <For times="_storeys" index="storey"><Set name="total" value="total + Floors[storey].rise"/></For>
      <!-- The LOD rules read these two, and replace the Shell. -->
      <Let name="footing" value="Footing"/>
      <Let name="hasStoneBase" value="_storeys above 1 and random('stone base') below StoneBase"/>
      <Call method="FindFarColour" when="Far" size="(width, height / _storeys, depth)">
        <ParameterMapping name="_look" value="_look"/>
      </Call>
      <Scope name="Shell">
        <Scope name="Bulk"><Mass/></Scope>
        <Call method="Foundation" when="footing above 0"/>
        <Call method="Hollow" as="Opened" when="Enterable and _look.inner is lofty">
          <ParameterMapping name="_look" value="_look"/>
        </Call>
        <Let name="level" value="0"/>
        <For times="_storeys" index="storey">
          <Let name="rise" value="Floors[storey].rise * height / total"/>
          <Let name="isStone" value="storey is 0 and hasStoneBase"/>
          <Offset street="storey above 0 ? _look.jetty : 0" move="(0, level, 0)" size="(width, rise, depth)">
            <Scope name="Storey" material="isStone ? BaseFinish : WallFinish">
              <Scope name="Floor"/>
              <Call method="Hollow" as="Opened" when="Enterable and _look.inner is floored">
                <ParameterMapping name="_look" value="_look"/>
              </Call>
              <Scope name="Jetty" when="storey is 1 and _look.jetty above 0" material="TrimFinish">
                <Mass/>
                <Fill kind="bottom"/>
              </Scope>
              <Fill kind="party" material="isStone or random('party wall') below 0.6 ? BaseFinish : WallFinish"/>
              <!-- Far off there is no trim, so the wall is tinted to make up for it. -->
              <Faces kind="street yard" material="isStone ? BaseFinish : Far ? FarFinish : WallFinish"
                     tint="not Far ? (1, 1, 1) : isStone ? (0.9, 0.9, 0.9) : FarTone">
                <Call method="Facade">
                  <ParameterMapping name="_look" value="_look"/>
                  <ParameterMapping name="_isStone" value="isStone"/>
                </Call>
              </Faces>
            </Scope>
          </Offset>
          <Set name="level" value="level + rise"/>
        </For>
      </Scope>
    </Method>

    <Method name="Hollow" description="Makes the current polygon a storey that can be walked in">
      <Parameter name="_look" type="Record" of="Look" default="Look()"/>
      <Hollow thickness="_look.thickness" unit="_look.unit" door="DoorAt"/>
    </Method>

    <Method name="Facade" description="One storey of one wall: the door, a window in each bay, and the framing">
      <Parameter name="_look" type="Record" of="Look" default="Look()"/>
      <Parameter name="_isStone" type="Boolean" default="false"/>
      <Let name="door" value="local(DoorAt)"/>
      <!-- An upper storey may stand out past the door, by its jetty. -->
      <Let name="isOverDoor" value="door.z above -0.75 and door.z below 0.15 and abs(door.x) below width / 2"/>
      <Let name="bay" value="BayWidth * _look.scale"/>
      <Set name="Bays" value="isOverDoor ? 2 * floor(width / bay / 2) + 1 : max(1, round(width / bay))"/>
      <Let name="window"
           value="(min(WindowWidth * _look.scale, width / Bays - 1), (WindowHead - WindowSill) * height, 0)"/>
      <!-- A building with thousands of bays gets flat panes and no framing, or it would be too large to draw. -->
      <Let name="isVast" value="Storeys * (Width + Depth) / BayWidth above 900"/>
      <Wall>
        <Slot when="isOverDoor and (abs(door.y) below 0.5 or _look.loading)" move="(door.x, 0, 0)"
              size="Enterable and _look.door.x above 0
                    ? min(max(_look.door, (1.05, 2.05, 0)), (width - 0.7, height - 0.25, 0))
                    : min(_look.door, (width - 0.7, height - 0.45, 0))">
          <Scope name="Opened" when="Enterable and width above 0.85 and abs(door.y) below 0.5">
            <Portal door="true"/>
          </Scope>
          <Scope name="Door" when="width above 0.5" material="DoorFinish"/>
        </Slot>
        <Repeat when="window.x above 0.3 and not isVast" axis="x" every="width / Bays">
          <!-- Squaring the share leaves few blind bays on a street. -->
          <Slot when="vary('blind') at least (face() is street ? _look.blind * _look.blind : _look.blind)"
                move="(0, WindowSill * height, 0)" size="window" clearance="0.45">
            <!-- A hearth may stand against the wall under its chimney. -->
            <Frame when="not covered() and (not Enterable or flue() above 1.3 + width / 2)">
              <Scope name="Opened" when="Enterable"><Portal/></Scope>
              <Scope name="Window" material="Enterable and open() ? ClearGlassFinish : GlassFinish"/>
            </Frame>
          </Slot>
        </Repeat>
        <Repeat when="isVast and window.x above 0.3" axis="x" every="width / Bays">
          <Rectangle move="(0, WindowSill * height, 0.03)" size="window" material="GlassFinish"/>
          <Scope name="Opened" when="Enterable and not (isOverDoor and abs(door.y) below 0.5)">
            <Portal move="(0, WindowSill * height, 0)" size="window"/>
          </Scope>
        </Repeat>
        <Scope name="Framing" when="_look.framed and not _isStone and not isVast and width above 0.9
                                    and not covered((0, height * 0.45, 0.35))"/>
      </Wall>
    </Method>

    <Method name="Foundation">
      <Faces kind="wall" size="(width, 0, depth)" footing="Footing" material="BaseFinish">
        <Fill/>
        <Scope name="Ornament" when="face() is not party" size="(width, 0.22, 0)" anchor="(0.5, 1, 0)">
          <Band out="0.06" omit="bottom"/>
        </Scope>
      </Faces>
    </Method>

    <Method name="Stages" description="Walls that step back as they rise">
      <Parameter name="_stages" type="Number" default="3"/>
      <Parameter name="_setback" type="Number" default="0.4" unit="m"/>
      <Parameter name="_storeys" type="Number" default="Storeys" description="Of all the stages together"/>
      <Parameter name="_look" type="Record" of="Look" default="Look()"/>
      <Repeat axis="y" every="height / _stages" index="stage">
        <Offset by="-stage * _setback">
          <Call method="Walls">
            <ParameterMapping name="_storeys"
                              value="max(1, round(_storeys * (stage + 1) / _stages)
                                            - round(_storeys * stage / _stages))"/>
            <ParameterMapping name="_look"><Var name="_look"/></ParameterMapping>
            <ParameterMapping name="Footing" value="stage is 0 ? Footing : 0"/>
          </Call>
          <Scope name="Ledge" when="stage below _stages - 1" material="BaseFinish"><Fill kind="top"/></Scope>
        </Offset>
      </Repeat>
    </Method>

    <Method name="Range" description="Walls under the style's roof">
      <Parameter name="_storeys" type="Number" default="Storeys"/>
      <Parameter name="_look" type="Record" of="Look" default="Look()"/>
      <Scope name="Volume" material="WallFinish">
        <Call method="Walls">
          <ParameterMapping name="_storeys" value="_storeys"/>
          <ParameterMapping name="_look"><Var name="_look"/></ParameterMapping>
        </Call>
        <Offset street="_storeys above 1 ? _look.jetty : 0">
          <Scope name="Covering" at="(0.5, 1, 0.5)" size="(width, min(width, depth) / 2, depth)"/>
        </Offset>
      </Scope>
    </Method>

    <Method name="Tower" description="Walls under the style's spire">
      <Parameter name="_storeys" type="Number" default="Storeys"/>
      <Parameter name="_look" type="Record" of="Look" default="Look(blind: 0.45)"/>
      <Scope name="Volume" material="WallFinish">
        <Call method="Walls">
          <ParameterMapping name="_storeys" value="_storeys"/>
          <ParameterMapping name="_look"><Var name="_look"/></ParameterMapping>
        </Call>
        <Scope name="Spire" at="(0.5, 1, 0.5)" size="(width, min(width, depth), depth)"/>
      </Scope>
    </Method>

    <!-- What the LOD rules put in place of detail -->

    <Method name="LowRelief"><Flatten depth="0.5"/></Method>

    <Method name="FarOff">
      <Flatten depth="0.5"/>
      <Set name="Far" value="true"/>
    </Method>

    <Method name="FindFarColour" description="Samples one storey of one wall, well clear of the building">
      <Parameter name="_look" type="Record" of="Look" default="Look()"/>
      <Let name="girth" value="0"/>
      <Let name="walls" value="0"/>
      <Faces kind="street yard">
        <Set name="girth" value="girth + width"/>
        <Set name="walls" value="walls + 1"/>
      </Faces>
      <Frame move="(0, 400, 0)" size="(clamp(girth / walls, 2, 9), height, 0)" material="WallFinish">
        <Sample>
          <Call method="Facade">
            <ParameterMapping name="_look" value="Look(blind: 0, scale: _look.scale, framed: _look.framed)"/>
          </Call>
        </Sample>
        <Set name="FarColour" value="mix(sampled(), colour(WallFinish), _look.blind * 0.45)"/>
        <Let name="pane" value="max(min(WindowWidth * _look.scale, width / Bays - 1), 0) * (WindowHead - WindowSill)"/>
        <Let name="glazed" value="pane * Bays / width * (1 - _look.blind * 0.8)"/>
        <!-- A tint can only darken. -->
        <Let name="spare" value="mix(colour(WallFinish), colour(GlassFinish), glazed) - FarColour"/>
        <Set name="FarFinish" value="min(min(spare.x, spare.y), spare.z) below 0 ? Pale_WallFinish : WallFinish"/>
        <Set name="FarTone" value="FarColour / mix(colour(FarFinish), colour(GlassFinish), glazed)"/>
      </Frame>
    </Method>

    <Method name="ShadeOnly"><Wear occlusion="Occlusion"/></Method>

    <Method name="PlainWalls">
      <Parameter name="_storeys" type="Number" default="1"/>
      <Parameter name="_look" type="Record" of="Look" default="Look()"/>
      <Parameter name="_hasStoneBase" type="Boolean" default="false"/>
      <Let name="paint" value="mix(FarColour, colour(BaseFinish) * 0.8, _hasStoneBase ? 1 / _storeys : 0)"/>
      <Let name="grime" value="Grime * (0.6 + 0.8 * random('grime')) * 0.3 * min(StoreyHeight / height, 1)"/>
      <!-- Eaves shade the top storey, as a jetty does the lowest. A parapet adds bare wall. -->
      <Let name="shaded" value="RoofPitch above 5 ? (_look.jetty above 0 ? 0.25 : 0.15) / _storeys : -0.015"/>
      <Let name="shade" value="(1, 1, 1) * (1 - grime - shaded * Occlusion)"/>
      <Offset street="_storeys above 1 ? _look.jetty : 0" footing="Footing">
        <Fill kind="street yard" material="FarFinish" tint="paint * shade / colour(FarFinish)"/>
        <Fill kind="party" material="random('party wall') below 0.6 ? BaseFinish : WallFinish" tint="shade"/>
      </Offset>
    </Method>

    <Method name="Solid">
      <Fill footing="Footing"/>
    </Method>
  </Class>

  <Class name="Roofing" description="Roofs over the current polygon, whose walls end at the bottom of the frame">
    <Property name="WallFinish" type="Material" default="@Masonry"/>
    <Property name="BaseFinish" type="Material" default="@Masonry"/>
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="RoofPitch" type="Number" default="45" min="0" max="65" unit="°"/>
    <Property name="RoofRise" type="Number" default="6.5" min="2" max="20" unit="m"
              description="A roof that would be higher takes a lower pitch"/>
    <Property name="Overhang" type="Number" default="0.45" min="0" max="1.2" unit="m"/>
    <Property name="RoofThickness" type="Number" default="0.26" min="0.1" max="0.8" unit="m"/>
    <Property name="Parapet" type="Number" default="0.6" min="0" max="1.2" unit="m"/>
    <Property name="Broadside" type="Number" default="0.45" min="0" max="1"
              description="The share of the houses whose ridge runs along the street"/>
    <Property name="Hearth" type="Boolean" default="false" description="Whether the roof has a chimney and dormers"/>
    <Property name="RoofShape" type="Number" default="0" min="0" max="5"
              description="0 leaves it to the style. From 1 it is gable, hip, mansard, shed or flat."/>
    <Property name="Enterable" type="Boolean" default="false"/>
    <Property name="DoorAt" type="Vector"/>

    <Method name="Pitched">
      <Parameter name="_form" type="Choice" of="RoofForm" default="gable"/>
      <Let name="shape" value="RoofShape above 0 ? RoofShape - 1 : _form"/>
      <Let name="pitch" value="RoofShape above 0 ? max(RoofPitch, 25) : RoofPitch"/>
      <Roof form="shape" slope="pitch * (1 - 0.1 * random('pitch'))" rise="RoofRise" overhang="Overhang"
            thickness="RoofThickness" broadside="random('ridge') below Broadside" parapet="Parapet">
        <Scope name="Bulk"><Mass/></Scope>
        <Scope name="Roof" material="RoofFinish"><Fill kind="slope top"/></Scope>
        <Scope name="Eaves" material="TrimFinish">
          <Fill kind="eave"/>
          <Scope name="Soffits"><Fill kind="soffit"/></Scope>
        </Scope>
        <Fill kind="parapet" material="WallFinish"/>
        <Fill kind="party" material="random('party wall') below 0.6 ? BaseFinish : WallFinish"/>
        <Faces kind="gable" material="WallFinish">
          <Wall>
            <Scope name="Loft" when="height above 2.4 and width above 3 and not covered((0, 1.4, 0.4))"/>
          </Wall>
        </Faces>
        <Scope name="Ornament" material="RoofFinish" tint="(0.86, 0.86, 0.86)">
          <Faces kind="ridge"><GableRoof move="(0, -0.1, 0)" size="(width + 0.04, 0.2, 0.42)" omit="bottom"/></Faces>
        </Scope>
        <Scope name="Ridges"/>
        <Scope name="Dormers" when="Hearth and height above 2.4 and random('dormers') above 0.3"/>
        <Call method="PlaceChimney" when="Hearth and (Enterable or random('chimney') above 0.12)">
          <ParameterMapping name="_form" value="shape"/>
        </Call>
      </Roof>
    </Method>

    <Method name="PlaceChimney" description="On a ridge of the current roof, clear of the verges">
      <Parameter name="_form" type="Choice" of="RoofForm" default="gable"/>
      <!-- Over a wedge of a lot a gable roof's summit is the tip of a verge, which has no wall under it. -->
      <Let name="isPlaced" value="false"/>
      <Faces kind="ridge summit">
        <Let name="room" value="width - 2 * Overhang - 1.8"/>
        <Let name="isLevel" value="abs(position((1, 0, 0)).y - position().y) below 0.3"/>
        <If test="not isPlaced and (_form is RoofForm.gable ? room above 0 and isLevel : face() is summit)">
          <Set name="isPlaced" value="true"/>
          <!-- Over a hearth it goes to the end that is farther from the door. -->
          <Let name="along" value="not Enterable ? random('chimney place') : local(DoorAt).x above 0 ? 0 : 1"/>
          <Frame move="(max(room, 0) * (along - 0.5), 0, 0.3)" upright="true">
            <Flue when="Enterable"/>
            <Scope name="Chimney" move="(0, -1, 0)" size="(0.85, 2, 0.7)" material="BaseFinish"/>
          </Frame>
        </If>
      </Faces>
    </Method>

    <Method name="Mansard">
      <Call method="Pitched"><ParameterMapping name="_form" value="mansard"/></Call>
    </Method>

    <Method name="Shed" description="It rises towards the back of the frame">
      <Roof form="shed" slope="min(RoofPitch * 0.55, 30)" rise="3.2" overhang="Overhang * 0.7" thickness="RoofThickness"
            parapet="Parapet">
        <Scope name="Bulk"><Mass/></Scope>
        <Scope name="Roof" material="RoofFinish"><Fill kind="slope top"/></Scope>
        <Scope name="Eaves" material="TrimFinish">
          <Fill kind="eave"/>
          <Scope name="Soffits"><Fill kind="soffit"/></Scope>
        </Scope>
        <Fill kind="gable party parapet" material="WallFinish"/>
      </Roof>
    </Method>

    <Method name="Flat">
      <Call method="Pitched" when="RoofShape above 0 and RoofShape below 5"/>
      <Scope name="Deck" when="RoofShape is 0 or RoofShape is 5" material="WallFinish">
        <Roof form="flat" parapet="Parapet" thickness="0.3">
          <Scope name="Roof" material="RoofFinish"><Fill kind="top"/></Scope>
          <Fill kind="parapet soffit eave"/>
        </Roof>
      </Scope>
    </Method>

    <Method name="Battlements" description="A walk behind a parapet that stands out on corbels">
      <Offset yard="0.35" street="0.35" size="(width, 0, depth)" material="WallFinish" tint="(0.9, 0.9, 0.9)">
        <Scope name="Corbelling" footing="0.45"><Fill kind="wall bottom"/></Scope>
        <Scope name="Deck">
          <Roof form="flat" parapet="0.9" thickness="0.5">
            <Fill kind="top" material="BaseFinish"/>
            <Fill kind="parapet soffit eave"/>
          </Roof>
        </Scope>
        <Scope name="Merlons" move="(0, 0.9, 0)" size="(width, 0.75, depth)">
          <Faces kind="street yard">
            <Repeat axis="x" every="1.9" when="width above 1.1">
              <Box size="(min(width * 0.55, 1.2), height, 0.5)" anchor="(0.5, 0, 1)" omit="bottom"/>
            </Repeat>
          </Faces>
        </Scope>
      </Offset>
    </Method>

    <Method name="LowDome">
      <Lathe size="size * (1.03, 1, 1.03)" sides="8" omit="bottom"
             profile="[(1, 0, 0), (0.95, 0.48, 0), (0.56, 0.84, 0), (0, 1, 0)]"/>
    </Method>

    <Method name="Lid">
      <Frame size="(width, Parapet, depth)">
        <Fill kind="wall"/>
        <Fill kind="top" material="RoofFinish"
              tint="min(mix(colour(RoofFinish), colour(WallFinish), 0.3) / colour(RoofFinish), 1)"/>
      </Frame>
    </Method>

    <Method name="Loft" description="A small window in a gable, under a collar beam">
      <Slot move="(0, 0.5, 0)" size="(0.75, 0.95, 0)" clearance="0.3">
        <Call method="Openings.Casement" material="@Glass"/>
      </Slot>
      <Slot move="(0, 1.75, 0)" size="(width * (1 - 2.15 / height) - 0.1, 0.16, 0)" material="TrimFinish">
        <Band out="0.04"/>
      </Slot>
      <Slot move="(0, 1.92, 0)" size="(0.16, height - 2.3, 0)" material="TrimFinish">
        <Band out="0.035" omit="top bottom"/>
      </Slot>
    </Method>

    <Method name="Horns" description="Barge boards that cross above each gable">
      <Faces kind="gable" material="TrimFinish">
        <For times="2" index="horn" when="height above 1.5">
          <Box at="(0.5, 1, 0)" move="(0, -0.1, Overhang * 0.7 + 0.02 + 0.1 * horn)" size="(0.2, 1.4, 0.09)"
               roll="(2 * horn - 1) * 36"/>
        </For>
      </Faces>
    </Method>

    <Method name="Oculus" description="A round window in a gable">
      <Slot move="(0, height * 0.2, 0)" size="min(height * 0.36, 4) * (1, 1, 0)" clearance="0.2">
        <Call method="Lights.Round" material="@Glass"/>
      </Slot>
    </Method>
  </Class>

  <Class name="Lights" description="More windows">
    <Property name="TrimFinish" type="Material" default="@Timber"/>

    <Method name="Round">
      <Opening form="round" reveal="0.22">
        <Scope name="Pane">
          <Fill/>
          <For times="width above 1.5 ? 4 : 2" index="bar" count="bars" material="TrimFinish">
            <Rectangle move="(0, 0, 0.02 + 0.005 * bar)" size="(0.07, height, 0)" anchor="(0.5, 0.5, 0)"
                       roll="180 * bar / bars"/>
          </For>
        </Scope>
        <Rim move="(0, 0, reveal())" breadth="0.1 + width * 0.04" out="0.05" material="TrimFinish"/>
      </Opening>
    </Method>

    <Method name="Loophole" description="A tall slit in a thick wall">
      <Let name="isOpen" value="open()"/>
      <Opening form="pointed" reveal="0.4" size="(min(width, 0.55), height * 0.8, 0)">
        <Scope name="Pane" when="not isOpen"><Fill material="@Shade"/></Scope>
      </Opening>
    </Method>
  </Class>

  <!-- Trim goes first, then the openings. The roof's shape and the mean colour stay to the last. -->
  <Lod level="1" tag="building">
    <Delete>
      <Pointcut expression="->.Ornament"/>
      <Pointcut expression="->.FlowerBox"/>
      <Pointcut expression="->.Steps"/>
      <Pointcut expression="->.Opened"/>
    </Delete>
    <Substitute>
      <Pointcut expression="->.Distance"><ExtrudeMethod method="Construction.LowRelief"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="2" tag="building">
    <Delete>
      <Pointcut expression="->.Framing"/>
      <Pointcut expression="->.Dormers"/>
      <Pointcut expression="->.Loft"/>
      <Pointcut expression="->.Ridges"/>
      <Pointcut expression="->.Detail"/>
    </Delete>
    <Substitute>
      <Pointcut expression="->.Distance"><ExtrudeMethod method="Construction.FarOff"/></Pointcut>
      <Pointcut expression="->.Window"><ExtrudeMethod method="Plain.Panel"/></Pointcut>
      <Pointcut expression="->.Door"><ExtrudeMethod method="Plain.Panel"/></Pointcut>
      <Pointcut expression="->.Vault.Cupola"><ExtrudeMethod method="Roofing.LowDome"/></Pointcut>
    </Substitute>
  </Lod>
  <Lod level="3" tag="building">
    <Substitute>
      <Pointcut expression="->.Walls.Shell">
        <ExtrudeMethod method="Construction.PlainWalls">
          <ParameterMapping name="_storeys" value="_storeys"/>
          <ParameterMapping name="_look"><Var name="_look"/></ParameterMapping>
          <ParameterMapping name="_hasStoneBase" value="hasStoneBase"/>
          <ParameterMapping name="Footing" value="footing"/>
        </ExtrudeMethod>
      </Pointcut>
      <Pointcut expression="->.Weathering"><ExtrudeMethod method="Construction.ShadeOnly"/></Pointcut>
      <Pointcut expression="->.Flat.Deck"><ExtrudeMethod method="Roofing.Lid"/></Pointcut>
      <Pointcut expression="->.Vault"><ExtrudeMethod method="Roofs.CoarseDome"/></Pointcut>
    </Substitute>
    <Delete>
      <Pointcut expression="->.Bulk"/>
      <Pointcut expression="->.Soffits"/>
      <Pointcut expression="->.Merlons"/>
      <Pointcut expression="->.Chimney"/>
      <Pointcut expression="->.Canopy"/>
      <Pointcut expression="->.Paddles"/>
      <Pointcut expression="->.Balcony"/>
      <Pointcut expression="->.Shopfront"/>
      <Pointcut expression="->.Sign"/>
    </Delete>
  </Lod>
  <Lod level="physics" tag="building" sets="RoomsFor">
    <Substitute><Pointcut expression="->.Treads"><ExtrudeMethod method="Construction.Ramp"/></Pointcut></Substitute>
  </Lod>
  <Lod level="physics" tag="building">
    <Substitute>
      <Pointcut expression="->.Walls.Shell">
        <ExtrudeMethod method="Construction.Solid"><ParameterMapping name="Footing" value="footing"/></ExtrudeMethod>
      </Pointcut>
    </Substitute>
    <Delete>
      <Pointcut expression="->.Weathering"/>
      <Pointcut expression="->.Bulk"/>
      <Pointcut expression="->.Eaves"/>
      <Pointcut expression="->.Loft"/>
      <Pointcut expression="->.Ridges"/>
      <Pointcut expression="->.Merlons"/>
      <Pointcut expression="->.Chimney"/>
      <Pointcut expression="->.Dormers"/>
      <Pointcut expression="->.Sign"/>
      <Pointcut expression="->.Ornament"/>
      <Pointcut expression="->.Detail"/>
    </Delete>
  </Lod>
</Library>
