<?xml version="1.0" encoding="UTF-8"?>
<!-- What this world is made of. The editor's Catalogue page edits the same rows. -->
<Catalogue version="1">
  <!-- The first three are the red, green and blue of the resource map. -->
  <Resource name="wood" colour="#1f7a3a" woods="true" favour="1" fallback="0.25" roof="#ba6c3e"
            about="Wood grows forests, and nearby towns build in timber. So do towns with nothing else nearby."/>
  <Resource name="iron" colour="#d2491e" stain="rust" stainOpacity="48" stainDensity="0.35 1" favour="1.5"
            fallback="0.01" roof="#7a3a34"
            about="Iron shows as red rock and mines, and nearby towns build with metal roofs and straps."/>
  <Resource name="stone" colour="#5d6ba8" stain="outcrop" stainOpacity="60" stainDensity="0.5 1" favour="1.3"
            fallback="0.02" roof="#6c768c" about="Stone shows as outcrops, and nearby towns build in masonry."/>
  <Resource name="clay" colour="#d98c4a" stain="clay" stainOpacity="55" stainDensity="0.55 1" favour="1.35"
            like="stone" roof="#c9552f"
            about="Clay shows as pits by the water, and nearby towns build in brick and tile."/>
  <Resource name="gold" colour="#f2c618" stain="quartz" stainOpacity="55" stainDensity="0.5 1" favour="1.7"
            like="stone" roof="#d9ae35" about="Gold shows as veins in white rock, and nearby towns gild their roofs."/>

  <Deposit name="woods" resource="wood" noise="-0.02 0.3" patch="360" octaves="4" hillsides="0.3" altitude="0.9 0.7"
           elevation="1 5"/>
  <Deposit name="ore" resource="iron" richness="85" noise="0.26 0.46" patch="620"/>
  <Deposit name="bedrock" resource="stone" richness="60" noise="0.08 0.3" patch="1000"/>
  <Deposit name="crags" resource="stone" gradient="0.55 1"/>
  <Deposit name="summits" resource="stone" altitude="0.55 0.85"/>
  <Deposit name="river clay" resource="clay" richness="80" noise="0.1 0.32" patch="800" altitude="0.2 0.08"
           gradient="0.25 0.1" water="600 200"/>
  <Deposit name="veins" resource="gold" richness="85" noise="0.38 0.54" patch="540"/>

  <Layer name="sand" colour="#d9c99a" band="shore"/>
  <Layer name="grass" colour="#80a34f" band="lowland"/>
  <Layer name="earth" colour="#8c7050"/>
  <Layer name="rock" colour="#8d8577" band="mountain" span="5"/>
  <Layer name="snow" colour="#f1f3f5" band="snow" snow="true"/>
  <Layer name="mud" colour="#77694e"/>
  <Layer name="moss" colour="#6f8557"/>
  <Layer name="gravel" colour="#9a9385"/>
  <Layer name="litter" colour="#606a3b"/>
  <Layer name="hill grass" colour="#5f8246" band="upland" shadeOf="grass"/>
  <Layer name="dry grass" colour="#a6a266" shadeOf="grass"/>
  <Layer name="path" colour="#9c8f68" shadeOf="earth"/>
  <Layer name="rust" colour="#8f6648" shadeOf="earth"/>
  <Layer name="outcrop" colour="#9a968c" band="mountain" bandShare="60" shadeOf="rock"/>
  <Layer name="cliff" colour="#77787a" shadeOf="rock"/>
  <Layer name="lichen" colour="#9b9a78" shadeOf="moss"/>
  <Layer name="heath" colour="#857058" shadeOf="moss"/>
  <Layer name="sedge" colour="#74883f" shadeOf="grass"/>
  <Layer name="straw" colour="#bfae6e" shadeOf="grass"/>
  <Layer name="pool" colour="#456a66" shadeOf="mud"/>
  <Layer name="shingle" colour="#a39f93" shadeOf="gravel"/>
  <Layer name="wet sand" colour="#bfb08a" shadeOf="sand"/>
  <Layer name="dune" colour="#e6c88e" shadeOf="sand"/>
  <Layer name="ochre" colour="#d6a367" shadeOf="sand"/>
  <Layer name="dust" colour="#c49e6c" shadeOf="earth"/>
  <Layer name="clay" colour="#b9825a" shadeOf="earth"/>
  <Layer name="sandstone" colour="#bb7147" shadeOf="rock"/>
  <Layer name="limestone" colour="#b9ac92" shadeOf="rock"/>
  <Layer name="talus" colour="#c8946a" shadeOf="gravel"/>
  <Layer name="quartz" colour="#d6cba0" shadeOf="rock"/>

  <Biome name="grassland" colour="#b5cf5a" paintedWarmth="8 45" paintedRain="600 900"
         shore="sand" flats="wet sand" lowland="grass" upland="hill grass" mountain="rock" summit="snow" dry="dry grass"
         floor="litter" cliff="cliff" scree="gravel" trodden="path" snow="snow" woodland="100" bushes="7" rocks="0.5"
         species="oak, birch, poplar, willow, pine, cypress, palm, bush, rushes, boulder"
         crops="wheat, greens, ploughed, hay"
         greenBanks="true"/>
  <Biome name="forest" colour="#3c8f45" rain="1000 3000" paintedWarmth="7 45" paintedRain="1100 3000"
         shore="sand" flats="wet sand" lowland="grass" upland="hill grass" summit="snow" dry="dry grass" dryness="0"
         floor="litter" cliff="cliff" scree="gravel" trodden="path" snow="snow" woodland="135" bushes="4" rocks="0.2"
         settlement="80"
         species="oak, birch, willow, pine, spruce, palm, dead tree, bush, rushes, boulder"
         crops="wheat, greens, ploughed, hay"
         greenBanks="true"/>
  <Biome name="scrub" colour="#d0a948" warmth="9 45" rain="0 520" paintedWarmth="16 45" paintedRain="320 450"
         shore="sand" flats="wet sand" lowland="straw" upland="dry grass" mountain="limestone" dry="dust" dryness="40"
         lush="sedge"
         floor="dry grass" cliff="limestone" scree="shingle" trodden="dust" snow="snow" woodland="50" bushes="38"
         rocks="2"
         settlement="70" species="acacia, olive, cypress, dead tree, thorn, cactus, rushes, boulder"
         crops="wheat, vines, lavender, ploughed"
         greenBanks="true"/>
  <Biome name="desert" colour="#f0d68f" warmth="7 45" rain="0 250" paintedWarmth="22 45" paintedRain="0 150"
         shore="dune" lowland="dune" upland="ochre" mountain="sandstone" dry="ochre" dryness="20" floor="dust"
         lush="sedge" cliff="sandstone" scree="talus" trodden="dust" woodland="5" bushes="2.5" rocks="0.8"
         settlement="40"
         species="palm, dead tree, cactus, thorn, rushes, red rock" crops="greens, millet"
         greenBanks="true"/>
  <Biome name="marsh" colour="#3f9f98" warmth="3 45" rain="400 3000" wetness="58 100" slope="0 1.6" elevation="0 4"
         paintedWarmth="6 45" paintedRain="900 3000"
         shore="mud" flats="mud" lowland="sedge" dry="straw" dryness="12" wet="pool" cliff="mud" trodden="mud"
         snow="snow" woodland="55" bushes="60" settlement="30" species="willow, dead tree, reeds" crops="rice, hay"/>
  <Biome name="taiga" colour="#2f6670" warmth="-40 4" paintedWarmth="-3.5 -2.5" paintedRain="450 3000"
         shore="shingle" flats="mud" lowland="moss" summit="snow" dry="heath" floor="litter" cliff="cliff"
         scree="gravel" trodden="path" snow="snow" woodland="130" bushes="1.5" rocks="0.6" settlement="60"
         species="spruce, pine, birch, dead tree, heather, boulder" crops="barley, hay, ploughed"
         greenBanks="true"/>
  <Biome name="tundra" colour="#c3cfd9" warmth="-40 -4.5" paintedWarmth="-8 -6.5"
         shore="shingle" flats="shingle" lowland="lichen" mountain="rock" summit="snow" dry="heath" dryness="35"
         cliff="cliff" scree="gravel" trodden="path" snow="snow" scoured="35" woodland="0" bushes="5" rocks="2"
         settlement="15"
         species="spruce, heather, boulder"/>

  <Species name="oak" generator="Broadleaf" colour="#4f8038" height="10 18" weight="30" warmth="5 24" rain="480 3000"
           slope="0 38"/>
  <Species name="birch" generator="Birch" colour="#86a845" height="9 15" weight="9" warmth="-1 12" slope="0 38"/>
  <Species name="poplar" generator="Poplar" colour="#6d9a3c" height="14 21" weight="7" warmth="7 22" wetness="45 100"
           slope="0 10"/>
  <Species name="willow" generator="Willow" colour="#8ba85a" height="7 12" weight="22" warmth="4 28" wetness="66 100"
           slope="0 12" room="4" wades="true"/>
  <Species name="olive" generator="Olive" colour="#7f9160" height="4.5 7" weight="16" warmth="11 26" slope="0 36"/>
  <Species name="acacia" generator="Acacia" colour="#7d8f3e" height="6 10" weight="14" warmth="15 45" slope="0 24"
           room="4"/>
  <Species name="spruce" generator="Spruce" symbol="spire" colour="#2b553c" height="12 23" weight="40" warmth="-12 6.5"
           slope="0 42"/>
  <Species name="pine" generator="Pine" symbol="spire" colour="#3d6a42" height="12 19" weight="12" warmth="-6 11"
           wetness="0 70"
           slope="0 42"/>
  <Species name="cypress" generator="Cypress" symbol="spire" colour="#355c38" height="9 15" weight="6" warmth="13 28"
           slope="0 34"/>
  <Species name="palm" generator="Palm" symbol="palm" colour="#5c9a3a" height="8 14" weight="30" warmth="19 45"
           slope="0 26"/>
  <Species name="dead tree" generator="DeadTree" colour="#7d7061" height="5 10" weight="1" slope="0 40"/>
  <Species name="bush" kind="bush" generator="Bush" colour="#5d8a3e" height="1.4 2.8" warmth="3 45" slope="0 40"
           room="2"/>
  <Species name="thorn" kind="bush" generator="Thorn" colour="#85854c" height="1.2 2.8" weight="14" warmth="7 45"
           slope="0 42" room="2"/>
  <Species name="heather" kind="bush" generator="Heather" colour="#80607a" height="0.6 1.1" warmth="-10 8" slope="0 40"
           room="2"/>
  <Species name="cactus" kind="bush" generator="Cactus" colour="#5b8a55" height="2.5 6" weight="9" warmth="18 45"
           rain="0 380" wetness="0 65" slope="0 28" room="2"/>
  <Species name="reeds" kind="bush" generator="Reeds" colour="#9aa552" height="1.8 2.8" warmth="0 45" slope="0 14"
           room="2" wades="true"/>
  <Species name="rushes" kind="bush" generator="Reeds" colour="#9aa552" height="1.3 2" weight="60" warmth="2 45"
           wetness="85 100" slope="0 12" room="1.5" wades="true"/>
  <Species name="boulder" kind="rock" generator="Boulder" colour="#8d8a82" height="0.8 2.6" slope="0 40" room="4"/>
  <Species name="red rock" kind="rock" generator="RedRock" colour="#a9643f" height="0.9 3.2" slope="0 40" room="4"/>
  <Species name="scree" kind="rock" generator="Boulder" colour="#8d8a82" height="1.2 4" resource="stone"
           perHectare="3.2"
           slope="0 42" room="5"/>
  <Species name="outcrop" kind="rock" generator="Outcrop" colour="#8d8a82" height="4.5 8.5" resource="stone"
           perHectare="1.1" slope="0 36" room="12"/>
  <Species name="sea rock" kind="rock" generator="SeaRock" colour="#6d6c68" height="1.5 5" resource="stone"
           perHectare="30" elevation="0 3" room="3" wades="true"/>
  <Species name="ore" kind="rock" generator="OreBoulder" colour="#8f5238" height="1.2 3.6" resource="iron"
           perHectare="5"
           slope="0 42" room="5"/>
  <Species name="mine" kind="rock" generator="Mine" colour="#5a3a2a" height="7 7" resource="iron" perHectare="0.4"
           slope="0 22" room="12" facesDownhill="true"/>
  <Species name="clay pit" kind="rock" generator="ClayPit" colour="#b5693c" height="3.5 4.5" resource="clay"
           perHectare="0.4" slope="0 6" room="9"/>
  <Species name="gold vein" kind="rock" generator="GoldVein" colour="#e0b935" height="1.6 3.6" resource="gold"
           perHectare="5" slope="0 42" room="5"/>
  <Species name="grass" kind="cover" generator="GrassTuft" height="0.22 0.5" growsOn="grass" perM2="5" patchiness="5"
           groundColour="true"/>
  <Species name="wisps" kind="cover" generator="GrassTuft" height="0.18 0.4" growsOn="moss, litter, earth, mud"
           perM2="2.2" patchiness="40" groundColour="true"/>
  <Species name="daisies" kind="cover" generator="Daisies" height="0.3 0.5" growsOn="grass" perM2="0.5" patchiness="76"
           warmth="0 45"/>
  <Species name="buttercups" kind="cover" generator="Buttercups" height="0.3 0.5" growsOn="grass" perM2="0.5"
           patchiness="78" warmth="0 45"/>
  <Species name="poppies" kind="cover" generator="Poppies" height="0.4 0.65" growsOn="grass" perM2="0.3" patchiness="86"
           warmth="8 45" wetness="0 60"/>
  <Species name="bluebells" kind="cover" generator="Bluebells" height="0.3 0.5" growsOn="litter, moss" perM2="0.6"
           patchiness="76" warmth="2 20"/>
  <Species name="fern" kind="cover" generator="Fern" height="0.45 1" growsOn="litter" perM2="0.22" patchiness="48"
           warmth="-2 45" rain="450 3000"/>
  <Species name="dead wood" kind="cover" generator="FallenBough" height="0.25 0.6" growsOn="litter" perM2="0.01"
           patchiness="20" slope="0 25"/>
  <Species name="toadstools" kind="cover" generator="Toadstools" height="0.14 0.26" growsOn="litter" perM2="0.06"
           patchiness="70" warmth="0 24"/>
  <Species name="sedge" kind="cover" generator="Sedge" height="0.7 1.5" growsOn="grass, mud, moss" perM2="1.6"
           patchiness="66" wetness="88 100" slope="0 25" wades="true"/>
  <Species name="bank reeds" kind="cover" generator="Sedge" height="1 2.1" perM2="2.6" patchiness="56" warmth="0 45"
           slope="0 30" wades="true" waterside="true"/>
  <Species name="bank stones" kind="cover" generator="Stones" height="0.12 0.62" perM2="0.4" patchiness="46"
           wades="true" waterside="true"/>
  <Species name="stones" kind="cover" generator="Stones" height="0.1 0.35" growsOn="rock, gravel, earth" perM2="0.14"
           patchiness="40" slope="0 42" wades="true"/>
  <Species name="corn" kind="cover" generator="Corn" height="1.15 1.4" sownAs="wheat, barley, millet" perM2="4"
           patchiness="0"/>
  <Species name="meadow" kind="cover" generator="Meadow" height="0.75 1" sownAs="hay, rice" perM2="3.5" patchiness="0"/>
  <Species name="cabbages" kind="cover" generator="Cabbage" height="0.75 0.95" sownAs="greens, vines" perM2="1.2"
           patchiness="0"/>
  <Species name="spikes" kind="cover" generator="Lavender" height="0.85 1.05" sownAs="lavender" perM2="2"
           patchiness="0"/>

  <Crop name="wheat" colour="#dcc47c" pattern="grass" weight="2"/>
  <Crop name="greens" colour="#7fa257" pattern="moss"/>
  <Crop name="ploughed" colour="#957c5e" pattern="earth"/>
  <Crop name="hay" colour="#afbb6e" pattern="grass" weight="2"/>
  <Crop name="barley" colour="#cdc582" pattern="grass" weight="2"/>
  <Crop name="vines" colour="#78924a" pattern="litter" weight="2"/>
  <Crop name="lavender" colour="#9a88c0" pattern="moss"/>
  <Crop name="millet" colour="#c9b870" pattern="grass"/>
  <Crop name="rice" colour="#86bd62" pattern="grass" weight="3"/>
  <Crop name="fallow" colour="#e4e8eb" pattern="snow" inSnow="true"/>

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
  <Role name="Paving" place="paving" generator="Paving" needs="Outline, Lift"/>
  <Role name="Crossroads" place="crossroads" generator="Crossroads" needs="Outline, Lift"/>
  <Role name="Pavement" place="pavement" generator="Pavement" needs="PolyLine, Width, Lift"/>
  <Role name="Quay" place="quay" generator="Quay" needs="PolyLine, Width, Footing"/>
  <Role name="Parcel" place="parcel" generator="Parcel" needs="Outline, Crop"/>
  <Role name="Ship" place="mooring" generator="Ship"/>

  <District name="docks" colour="#4f86a8" wants="water" share="14" from="95" frontage="8 14" depth="13 20" crooked="15"
            wings="10" storeys="115" functions="warehouse, inn, workshop" yard="Stockyard"
            clutter="Barrels, Crates, Sacks, Cart, Trestle, Walkers, Gossips"
            wharf="Crates, Barrels, Crane, Cart" boats="Skiff, Skiff, Boat"/>
  <District name="market" colour="#d9a441" wants="square" share="15" from="95" block="90" frontage="6 13" depth="12 17"
            crooked="45" wings="55" empty="0" storeys="110" functions="shop, inn" landmark="hall" landmarkSize="16 27"
            yard="Stockyard"
            clutter="Barrels, Crates, Cart, Sacks, Pots, Trestle, Tables, Pigeons, Bunting, Walkers, Walkers, Walkers,
                     Walkers, Gossips, Gossips"
            promenade="StreetTree, Barrels, StreetTree, Trestle, Crates" boats="Skiff"/>
  <District name="castle" colour="#8a6aa8" wants="height" share="0" from="165" block="220" frontage="9 14" depth="8 11"
            gap="9" setback="1" empty="85" functions="smithy, barn" landmark="castle" landmarkSize="54 60"
            yard="Green"
            promenade="StreetTree, Bench, StreetTree, Planter" boats="Skiff"/>
  <District name="temple" colour="#b9a6d6" wants="centre" share="0" from="120" block="180" frontage="8 13" depth="8 11"
            gap="6" setback="2" empty="60" storeys="75" functions="house" landmark="temple" landmarkSize="25 54"
            yard="Churchyard"
            promenade="StreetTree, Bench, StreetTree, Planter" boats="Skiff"/>
  <District name="rich" colour="#c46a8a" wants="centre" share="13" from="140" block="115" frontage="11 19" depth="12 16"
            crooked="25" wings="55" empty="12" storeys="105" functions="house" yard="Pleasance"
            clutter="Bench, Planter, Pots, StreetTree, Tables, Pigeons, Standard, Walkers, Walkers, Gossips"
            promenade="StreetTree, Bench, StreetTree, Planter" boats="Skiff"/>
  <District name="gardens" colour="#7fae62" wants="anywhere" share="13" from="150" frontage="11 17" depth="7 9" gap="7"
            setback="2" empty="68" storeys="60" functions="cottage, house" yard="Orchard"
            clutter="Bench, Hens, Geese, Cart, Walkers" promenade="StreetTree, Bench, StreetTree, Planter"
            boats="Skiff"/>
  <District name="downtown" colour="#5d7fc4" wants="square" share="11" from="180" frontage="15 26" depth="15 19"
            gap="3" crooked="0" wings="0" empty="6" storeys="330" functions="offices, hotel" landmark="hall"
            landmarkSize="24 40"
            yard="Forecourt" corner="Crossing"
            clutter="StreetTree, StreetTree, Bench, Planter, Bins, Kiosk, ParkedCar, Traffic, Traffic, Traffic,
                     Walkers, Walkers, Walkers, Walkers"
            promenade="StreetTree, Bench, StreetTree, Planter" boats="Skiff"/>
  <District name="park" colour="#5fa35a" wants="anywhere" share="8" from="140" frontage="18 26" depth="10 14"
            crooked="0"
            empty="100" yard="Park" clutter="StreetTree, Bench"
            promenade="StreetTree, Bench, StreetTree, Planter" boats="Skiff"/>
  <District name="flats" colour="#c98f6b" wants="centre" share="30" from="95" frontage="10 18" depth="9 12" crooked="0"
            wings="35" functions="apartments, shop" yard="Green" corner="Crossing"
            clutter="StreetTree, StreetTree, Bins, ParkedCar, Traffic, Traffic, Walkers, Walkers"
            promenade="StreetTree, Bench, StreetTree, Planter" boats="Skiff"/>
  <District name="works" colour="#8c8c94" wants="edge" share="7" from="200" frontage="14 26" depth="14 22" gap="6"
            setback="3" crooked="0" functions="workshop" yard="Stockyard"/>
  <District name="craft" colour="#b5835a" wants="rest" frontage="5.2 10" depth="8 12" crooked="35" wings="30"
            empty="11" functions="house, smithy, shop, tower" yard="Garden"
            clutter="Barrels, Woodpile, Cart, Sacks, Washing, Pots, Pots, Bench, Trestle, Crates, Hens, Geese, Bunting,
                     Walkers, Walkers, Walkers, Gossips"
            promenade="StreetTree, Barrels, StreetTree, Trestle, Crates" boats="Skiff"/>
  <District name="homes" colour="#a9b86a" wants="rest" frontage="6 8" depth="7 9" gap="6" setback="2.5" storeys="55"
            crooked="0" functions="house" yard="Pleasance" clutter="StreetTree, ParkedCar"
            promenade="StreetTree, Bench, StreetTree, Planter" boats="Skiff"/>
  <District name="slum" colour="#7d7466" wants="gates" share="9" from="150" block="60" frontage="4.2 6.5" depth="4.6 7"
            crooked="100" wings="0" empty="12" storeys="55" functions="hovel" yard="Midden"
            clutter="Woodpile, Barrels, Washing, Hens, Gossips"
            promenade="StreetTree, Barrels, StreetTree, Trestle, Crates" boats="Skiff"/>
  <District name="suburb" colour="#8fb06a" wants="roadside" frontage="6 10" depth="6 9" gap="6" setback="2.5" empty="15"
            storeys="70" functions="cottage, barn, smithy, house" yard="Garden" clutter="Woodpile, Cart, Hens"/>
  <District name="outskirts" colour="#b5c07e" wants="roadside" frontage="6 9" depth="7 9" gap="8" setback="4" empty="25"
            storeys="55" crooked="0" functions="house" yard="Pleasance"/>
  <District name="village" colour="#9fb573" wants="village" from="95" frontage="7 11" depth="7 10" gap="4" setback="2.5"
            empty="8" storeys="85" landmark="temple" landmarkSize="17 34" yard="Garden"
            clutter="Woodpile, Cart, Hens, Geese, Barrels, Walkers"
            promenade="StreetTree, Bench, StreetTree, Planter" boats="Skiff"/>

  <Site name="farmstead" wants="farmland" perKm2="4.5" buildings="Cottage, Barn, Barn" props="Haystack, Cart, Woodpile"
        middle="Well" title="Farm"/>
  <Site name="monastery" wants="solitude" perKm2="0.45" buildings="Cloister, Cottage, Barn" props="Woodpile"
        middle="Well" fence="Hedge" title="Abbey"/>
  <Site name="camp" wants="solitude" perKm2="0.5" buildings="Tent, Tent, Tent, Tent, Tent, Tent" props="Cart, Crates"
        middle="Campfire" fence="Fence" title="Camp"/>
  <Site name="mine" wants="hillside" perKm2="1.2" buildings="Smithy, Hovel, Hovel" props="Woodpile, Cart"
        middle="Headframe" title="Mine"/>
  <Site name="watchtower" wants="height" perKm2="1.4" buildings="Tower" props="Woodpile" middle="Campfire" fence="Fence"
        title="Watch"/>

  <Road name="track" width="2.6"/>
  <Road name="lane" width="3.6" from="35"/>
  <Road name="road" width="4.8" from="95"/>
  <Road name="highway" width="7" from="170" paved="true"/>
</Catalogue>
