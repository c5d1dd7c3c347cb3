<?xml version="1.0" encoding="UTF-8"?>
<!-- Building blocks for styles to choose from. Each fits the frame of the scope that it is woven into. -->
<Library version="1">
  <Class name="Roofs">
    <Property name="RoofFinish" type="Material" default="@Slate"/>
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="Overhang" type="Number" default="0.4" min="0" max="1.2" unit="m"/>
    <Method name="Gable">
      <GableRoof omit="front back bottom"/>
      <!-- Growing downwards from the ridge keeps the slabs on the slope of the gables. -->
      <Scope name="Slabs" size="(width + 0.6, height * (1 + 2 * Overhang / depth), depth + 2 * Overhang)"
             anchor="(0.5, 1, 0.5)" material="RoofFinish">
        <GableRoof thickness="0.26"/>
      </Scope>
      <Scope name="Ornament">
        <Box move="(0, height + 0.12, 0)" size="(width + 0.66, 0.2, 0.26)" omit="bottom" material="RoofFinish"/>
        <Frame when="height > 3">
          <Call method="Loft" side="left"/>
          <Call method="Loft" side="right"/>
        </Frame>
      </Scope>
    </Method>
    <Method name="Loft" description="A small window in a gable">
      <Box size="(width, 0.2, 0.07)" anchor="(0.5, 0, 0)" omit="back left right" material="TrimFinish"/>
      <Call method="Openings.Casement" at="(0.5, 0.24, 0)" size="(0.7, 0.9, 0)" material="@Glass"/>
    </Method>
    <Method name="Horned" description="A gable roof whose barge boards cross above the ridge">
      <Call method="Gable"/>
      <Scope name="Ornament" material="TrimFinish">
        <Let name="lean" value="depth / 2 / height"/>
        <For times="4" index="horn">
          <Let name="way" value="horn % 2 * 2 - 1"/>
          <Box at="(horn > 1 ? 1 : 0, 1, 0.5)" move="(horn > 1 ? 0.34 : -0.34, -0.1, -way * 0.2 * lean)"
               size="(0.1, 1.3, 0.16)" pitch="way * 36"/>
        </For>
      </Scope>
    </Method>
    <Method name="Hip">
      <Frame size="(width + 2 * Overhang, height, depth + 2 * Overhang)">
        <Scope name="Eaves" size="(width - 0.1, 0, depth - 0.1)" footing="0.16" material="TrimFinish">
          <Box omit="top"/>
        </Scope>
        <HipRoof hip="min(width, depth) * 0.48" material="RoofFinish"/>
      </Frame>
    </Method>
    <Method name="Slopes">
      <GableRoof move="(0, 0.2, 0)" omit="left right bottom"/>
    </Method>
    <Method name="Stack">
      <Box omit="bottom"/>
      <Scope name="Ornament" at="(0.5, 1, 0.5)" size="(width + 0.16, 0.14, depth + 0.16)">
        <Box/>
        <Box at="(0.5, 1, 0.5)" size="(0.34, 0.3, 0.34)" omit="bottom" material="@Iron"/>
      </Scope>
    </Method>
    <Method name="Needle">
      <HipRoof size="(width, height * 0.3, depth)"/>
      <Cone size="(width * 0.8, height * 1.15, depth * 0.8)" sides="8" smooth="false" omit="bottom"/>
    </Method>
    <Method name="Tiered">
      <For times="3" index="tier">
        <HipRoof move="(0, tier * height * 0.24, 0)"
                 size="size * (1.2 - tier * 0.3, 0.42 + tier * 0.08, 1.2 - tier * 0.3)"/>
      </For>
    </Method>
    <Method name="Cupola">
      <Box size="(width, 0.5, depth)" material="TrimFinish"/>
      <Dome move="(0, 0.5, 0)" size="(width * 0.86, width * 0.62, depth * 0.86)" omit="bottom"/>
      <Cone move="(0, width * 0.62, 0)" size="(0.5, 2.2, 0.5)" sides="4" omit="bottom" material="@Iron"/>
    </Method>
  </Class>

  <Class name="Frames" description="What stands proud of one storey of one wall">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Method name="Cornice">
      <Box size="(width + 0.14, 0.2, 0.08)" anchor="(0.5, 1, 0)" omit="back" material="TrimFinish"/>
    </Method>
    <Method name="CornerPosts">
      <For times="2" index="corner" material="TrimFinish">
        <Box size="(0.24, height, 0.06)" anchor="(corner, 0, 0)" omit="back top bottom"/>
      </For>
    </Method>
    <Method name="HalfTimber">
      <Call method="Cornice"/>
      <Call method="CornerPosts"/>
      <Frame material="TrimFinish">
        <Box move="(0, 0.84, 0)" size="(width, 0.14, 0.035)" anchor="(0.5, 0, 0)" omit="back left right"/>
        <Repeat axis="x" every="width / (width > 5.9 ? 3 : 1)" index="bay">
          <Box when="bay > 0" at="(0, 0, 0)" size="(0.17, height, 0.05)" anchor="(0.5, 0, 0)" omit="back top bottom"/>
          <Rectangle from="(-width / 2, 0.84 * (bay % 2), 0.025)" to="(width / 2, 0.84 - 0.84 * (bay % 2), 0.025)"
                     size="(width, 0.16, 0)"/>
        </Repeat>
      </Frame>
    </Method>
    <Method name="Quoins">
      <Call method="Cornice"/>
      <Repeat axis="y" every="0.75" index="course" material="TrimFinish">
        <For times="2" index="corner">
          <Box size="(0.4 + 0.3 * (course % 2), height - 0.22, 0.04)" anchor="(corner, 0, 0)" omit="back bottom"/>
        </For>
      </Repeat>
    </Method>
    <Method name="Straps">
      <Call method="Cornice"/>
      <Call method="CornerPosts"/>
      <Box move="(0, 0.6, 0)" size="(width, 0.12, 0.035)" anchor="(0.5, 0, 0)" omit="back left right"
           material="TrimFinish"/>
    </Method>
  </Class>

  <Class name="Openings">
    <Property name="TrimFinish" type="Material" default="@Timber"/>
    <Property name="DoorFinish" type="Material" default="@Timber"/>
    <Method name="Framed" description="The frame's own material, inside a surround">
      <Box inset="(-0.1, -0.1, 0)" size="(width, height, 0.09)" anchor="(0.5, 0, 0)" omit="back" material="TrimFinish"/>
      <Rectangle move="(0, 0, 0.11)"/>
    </Method>
    <Method name="Casement">
      <Call method="Framed"/>
      <Frame material="TrimFinish">
        <Rectangle move="(0, 0, 0.13)" size="(0.06, height, 0)"/>
        <Rectangle move="(0, height * 0.6, 0.13)" size="(width, 0.06, 0)"/>
        <Box move="(0, -0.14, 0)" size="(width + 0.34, 0.09, 0.2)" anchor="(0.5, 0, 0)" omit="back"/>
      </Frame>
    </Method>
    <Method name="Shuttered">
      <Call method="Casement"/>
      <For times="2" index="leaf" material="DoorFinish">
        <Box move="((leaf - 0.5) * (width * 1.42 + 0.22), 0, 0)" size="(width * 0.42, height, 0.08)"
             anchor="(0.5, 0, 0)"
             omit="back bottom"/>
      </For>
    </Method>
    <Method name="Planked">
      <Call method="Framed"/>
      <Rectangle move="(width * 0.32, 1, 0.13)" size="(0.1, 0.16, 0)" material="@Iron"/>
    </Method>
    <Method name="Hooded">
      <Call method="Planked"/>
      <GableRoof move="(0, height + 0.1, 0.35)" size="(0.7, 0.45, width + 0.7)" turn="90" thickness="0.1"
                 material="TrimFinish"/>
    </Method>
  </Class>
</Library>
