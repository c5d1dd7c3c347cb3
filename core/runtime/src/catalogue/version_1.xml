<?xml version="1.0" encoding="UTF-8"?>
<!-- What a world of format 1 is made of. It has one biome, which the height bands colour. -->
<Catalogue version="1" flatPatterns="true">
  <Resource name="wood" colour="#1f7a3a" woods="true" favour="1" fallback="0.25" roof="#ba6c3e"
            about="Wood grows forests, and nearby towns build in timber. So do towns with nothing else nearby."/>
  <Resource name="iron" colour="#d2491e" stain="rust" stainOpacity="70" stainDensity="0.35 1" favour="1.5"
            fallback="0.01" roof="#7a3a34"
            about="Iron shows as red rock and mines, and nearby towns build with metal roofs and straps."/>
  <Resource name="stone" colour="#5d6ba8" stain="outcrop" stainOpacity="60" stainDensity="0.5 1" favour="1.3"
            fallback="0.02" roof="#6c768c" about="Stone shows as outcrops, and nearby towns build in masonry."/>

  <Deposit name="woods" resource="wood" noise="-0.02 0.3" patchesAcross="7" octaves="4" hillsides="0.3"
           altitude="0.55 0.33" elevation="1 5"/>
  <Deposit name="ore" resource="iron" richness="80" noise="0.3 0.5" patchesAcross="9" altitude="0.02 0.2"/>
  <Deposit name="bedrock" resource="stone" richness="50" noise="0.1 0.36" patchesAcross="3.5"/>
  <Deposit name="crags" resource="stone" gradient="0.45 0.9"/>
  <Deposit name="summits" resource="stone" altitude="0.35 0.7"/>

  <Layer name="sand" colour="#d9c99a" band="shore"/>
  <Layer name="grass" colour="#80a34f" band="lowland"/>
  <Layer name="earth" colour="#8c7050"/>
  <Layer name="rock" colour="#8d8577" band="mountain"/>
  <Layer name="snow" colour="#f1f3f5" band="snow"/>
  <Layer name="hill grass" colour="#5f8246" band="upland" shadeOf="grass"/>
  <Layer name="dry grass" colour="#b0ab62" shadeOf="grass"/>
  <Layer name="path" colour="#9c8f68" shadeOf="earth"/>
  <Layer name="rust" colour="#96573a" shadeOf="earth"/>
  <Layer name="outcrop" colour="#9a968c" band="mountain" bandShare="60" shadeOf="rock"/>
  <Layer name="cliff" colour="#77787a" shadeOf="rock"/>

  <Biome name="temperate" colour="#a8c256" shore="sand" lowland="grass" upland="hill grass" mountain="rock"
         summit="snow" dry="dry grass" cliff="cliff" trodden="path"/>

  <Crop name="wheat" colour="#e2c668" weight="2"/>
  <Crop name="greens" colour="#7aa048"/>
  <Crop name="ploughed" colour="#9e7c54"/>
  <Crop name="hay" colour="#bec46e" weight="2"/>

  <Role name="TownWall" place="wall" generator="TownWall" needs="PolyLine"/>
  <Role name="Gate" place="gate" generator="Gate" needs="Span"/>
  <Role name="Street" place="street" generator="Street" needs="PolyLine, Width, Lift"/>
  <Role name="Stairs" place="stairs" generator="Stairs" needs="PolyLine, Width, Lift"/>
  <Role name="Road" place="road" generator="Road" needs="PolyLine, Width, Lift"/>
  <Role name="Bridge" place="bridge" generator="Bridge" needs="Length, Width, Climb, Hump, Clearance, Footing"/>
  <Role name="Jetty" place="jetty" generator="Jetty" needs="PolyLine, Width, Footing, Freeboard"/>
  <Role name="Field" place="field" generator="Field" needs="Width, Length, Crop"/>
  <Role name="Well" place="square" generator="Well"/>
  <Role name="Stall" place="market" generator="Stall"/>
  <Role name="StreetLamp" place="kerb" generator="StreetLamp"/>
</Catalogue>
