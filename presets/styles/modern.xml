<?xml version="1.0" encoding="UTF-8"?>
<Style version="1" name="Modern" title="Modern">
  <Storeys edge="3" middle="7"/>
  <TownNames starts="New Port West East North South Fair Green Lake River Bay Spring Clear High Grand Union Central Park
                     Silver Stone Brook Cedar Maple Glen Rock Sun Crest Mid Over Harbour"
             ends="ville field view dale wood side ton gate haven mont"/>
  <Builds wood="1" iron="1" stone="1" clay="1.2" gold="1"/>

  <Landmark function="offices" blueprint="GlassTower" storeys="14 24"/>
  <Landmark function="hall" blueprint="Hall"/>
  <Landmark function="offices" blueprint="GlassTower" storeys="11 18"/>
  <Landmark function="temple" blueprint="Temple"/>
  <Landmark function="hotel" blueprint="Apartments" storeys="7 9"/>
  <Building function="house" blueprint="RowHouse" centrality="0.1 0.7" storeys="2 4" weight="10"/>
  <Building function="house" blueprint="House" centrality="0 0.5" storeys="1 2" weight="16"/>
  <Building function="house" blueprint="Terrace" centrality="0.1 0.5" width="9.2 100" storeys="2 3" weight="3"/>
  <Building function="shop" blueprint="Shop" centrality="0.35 1" storeys="2 5" weight="4"/>
  <Building function="apartments" blueprint="Apartments" centrality="0.45 1" width="9 100" storeys="4 9" weight="9"/>
  <Building function="offices" blueprint="GlassTower" centrality="0.8 1" width="14 100" storeys="6 52" weight="5"/>
  <Building function="workshop" blueprint="Shed" centrality="0 0.25" width="8 100" storeys="1 1" weight="3"/>
  <!-- This is built only where the designer places it. -->
  <Building function="lighthouse" blueprint="Lighthouse" weight="0"/>

  <Use for="Street" generator="AsphaltStreet"/>
  <Use for="Road" generator="AsphaltStreet"/>

  <Plan blueprint="House, RowHouse, Shop" cells="2222222 2222222 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="RowHouse, Shop" cells="1111000 1111000 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="House" cells="2222000 2222000 2222000 2222222 2222222 2222222 2222222"/>

  <Setting name="RoofPitch" value="32"/>
  <Setting name="Overhang" value="0.35"/>
  <Setting name="RoofThickness" value="0.2"/>
  <Setting name="Parapet" value="0.55"/>
  <Setting name="Broadside" value="1"/>
  <Setting name="Broadside" blueprint="Hall, Temple" value="0"/>
  <Setting name="Grime" value="0.22"/>
  <Setting name="Climbers" value="0"/>
  <Setting name="BayWidth" value="2.7"/>
  <Setting name="WindowWidth" value="1.55"/>
  <Setting name="WindowSill" value="0.27"/>
  <Setting name="WindowHead" value="0.8"/>
  <Setting name="WindowWidth" blueprint="Temple, Lighthouse" value="0.9"/>
  <Setting name="StoreyHeight" blueprint="GlassTower" value="3.6"/>
  <!-- A third of the towers are masonry with windows in it, and the rest are mostly glass. -->
  <Setting name="BayWidth" blueprint="GlassTower" value="random('skin') below 0.33 ? 3.6 : 8"/>
  <Setting name="WindowWidth" blueprint="GlassTower" value="random('skin') below 0.33 ? 1.9 : 12"/>
  <Setting name="WindowSill" blueprint="GlassTower" value="random('skin') below 0.6 ? 0.3 : 0.06"/>
  <Setting name="WindowHead" blueprint="GlassTower" value="random('skin') below 0.6 ? 0.86 : 0.93"/>
  <Setting name="WindowSill" blueprint="Shed" value="0.6"/>
  <Setting name="Wainscot" value="0.1"/>
  <Setting name="BeamSpacing" value="0"/>

  <Finish part="Wall" resource="wood" pattern="plaster" colours="#f4efe2 #ecd9b4 #cfdcdc #e9c2a2 #c88a6c"/>
  <Finish part="Wall" resource="iron" pattern="plate" colours="#9aa6ae #c9cdcc #b07a60"/>
  <Finish part="Wall" resource="stone" pattern="plaster" colours="#ece6d8 #d9cbb0 #c9ccc8 #d9ae8c #f3f0e8"/>
  <Finish part="Wall" resource="clay" pattern="masonry" colours="#b56e54 #cf9a74 #9c6450 #e6d2b0" span="1.4"/>
  <Finish part="Wall" resource="gold" pattern="plate" colours="#e6dcc2 #d9c89c"/>
  <Finish part="Roof" resource="wood" pattern="plaster" colours="#85888a #b5b0a4 #9a8a7c"/>
  <Finish part="Roof" resource="iron" pattern="plate" colours="#76828a #8c7468" metal="0.35" rough="0.65"/>
  <Finish part="Roof" resource="stone" pattern="plaster" colours="#a5a39a #7d8288 #c4c0b4"/>
  <Finish part="Roof" resource="clay" pattern="tile" colours="#6b6e74 #a0644e"/>
  <Finish part="Roof" resource="gold" pattern="plate" colours="#9c957e"/>
  <Finish part="Roof" blueprint="House, Terrace" pattern="tile" colours="#b06a4e #66707c #8c6a58 #c4825c #575c64"/>
  <Finish part="Trim" pattern="plain" colours="#4a4f55 #75797c"/>
  <Finish part="Trim" resource="iron" pattern="plain" colours="#2f3439"/>
  <Finish part="Trim" resource="stone" pattern="plain" colours="#85888a"/>
  <Finish part="Trim" resource="gold" pattern="plain" colours="#8a7440"/>
  <Finish part="Trim" resource="clay" pattern="plain" colours="#cfcbc0"/>
  <Finish part="Door" pattern="plain" colours="#2f4a63 #8a3f33 #3f5a48 #3a3d42"/>
  <Finish part="Base" pattern="plaster" colours="#a5a39d #999a98"/>
  <Finish part="Wall" blueprint="GlassTower" pattern="plate" colours="#f0eee6 #e2d2b4 #aab8c2 #b98468 #d9d9d4 #6f7a84"/>
  <Finish part="Glass" blueprint="GlassTower" pattern="glass" colours="#5f93c0 #5c9fa6 #8fb4cc #456a90 #6f7c80"/>
  <Finish part="Trim" blueprint="GlassTower" pattern="plain" colours="#c9ccce #8d949b"/>
  <Finish part="Wall" blueprint="Shed" pattern="planks" colours="#9aa4a8 #7d9086 #b9b3a2"/>
  <Finish part="Door" blueprint="Shed" pattern="plain" colours="#c3c6c6 #4f6f8e"/>
  <Finish part="Wall" blueprint="Lighthouse" pattern="plaster" colours="#f4f1e8"/>
  <Finish part="InnerWall" pattern="plaster" colours="#f3f1ea #ece6d8 #e2e8e6"/>
  <Finish part="Ceiling" pattern="plain" colours="#f4f3ee"/>
  <Finish part="GroundFloor" pattern="plate" colours="#cfccc4"/>
  <Finish part="Floor" pattern="planks" colours="#c9a578"/>
  <Finish part="Floor" blueprint="GlassTower" pattern="plaster" colours="#8a929c"/>
  <Finish part="Joinery" pattern="plain" colours="#d9d6cc"/>
  <Finish part="ClearGlass" blueprint="GlassTower" pattern="glass" colours="#5f93c0 #5c9fa6 #8fb4cc #456a90 #6f7c80"
          opacity="0.8"/>

  <Block function="Covering" method="Roofing.Flat"/>
  <Block function="Covering" blueprint="RowHouse, Shop" method="Roofing.Flat"/>
  <Block function="Covering" blueprint="RowHouse, Shop" method="Roofing.Mansard"/>
  <Block function="Covering" blueprint="House, Hall" method="Roofs.Hip"/>
  <Block function="Covering" blueprint="Terrace, Temple" method="Roofs.Gable"/>
  <Block function="Dormers" blueprint="RowHouse, Shop" method="Roofs.Dormers"/>
  <Block function="Chimney" blueprint="House, Terrace" method="Roofs.Stack"/>
  <Block function="Loft" blueprint="Temple" method="Roofing.Oculus"/>
  <Block function="Rooftop" blueprint="Apartments" method="Fixtures.Plant"/>
  <Block function="Crown" blueprint="GlassTower" method="Fixtures.Plant"/>
  <Block function="Crown" blueprint="GlassTower" method="Crowns.Mast"/>
  <Block function="Crown" blueprint="GlassTower" method="Crowns.Mast"/>
  <Block function="Crown" blueprint="GlassTower" method="Crowns.Pyramid"/>
  <Block function="Crown" blueprint="GlassTower" method="Crowns.Wedge"/>
  <Block function="Spire" method="Spires.Pyramid"/>
  <Block function="Framing" method="Fixtures.SlabEdge"/>
  <Block function="Framing" resource="iron" method="Fixtures.Ribs"/>
  <Block function="Window" method="Glazing.Picture"/>
  <Block function="Window" blueprint="GlassTower" method="Glazing.Curtain"/>
  <Block function="Window" blueprint="Temple" method="Openings.Lancet"/>
  <Block function="Door" method="Glazing.Entrance"/>
  <Block function="Door" blueprint="Shed" method="Glazing.Shutter"/>
  <Block function="Balcony" method="Fixtures.Balustrade"/>
  <Block function="Shopfront" method="Fixtures.Fascia"/>
  <Block function="Shopfront" blueprint="GlassTower, Apartments" method="Fixtures.Store"/>

  <Towns main="15" secondary="8" lane="6" pavement="3" blockDepth="64" blockLength="104" lots="150"
         districts="docks, downtown, park, flats, works, homes, outskirts, village" sites="farmstead"/>
  <Pattern name="grid" weight="20"/>
  <Pattern name="organic" weight="1"/>
  <Pattern name="hill" weight="2"/>
  <Pattern name="linear" weight="3"/>
  <Use for="Paving" generator="AsphaltPaving"/>
  <Use for="Crossroads" generator="AsphaltPaving"/>
  <Use for="StreetLamp" generator="RoadLamp"/>
  <Use for="Walkers" generator="Pedestrians"/>
  <Use for="Stall" generator="Bench"/>
  <Use for="Well" generator="Fountain"/>
  <Use for="Cart" generator="Crates"/>
  <Use for="Crane" generator="GantryCrane"/>
  <Use for="Ship" generator="Coaster"/>

  <Enterable functions="shop, hall, temple, hotel, offices, lighthouse"/>
  <!-- On each floor one arrives in the first room that is listed for it. -->
  <Room name="living room" function="house" storeys="ground" area="24" hearth="true"
        furniture="Sofa, Television, Table, Bookcase, Rug, Plant, Picture*2, Lamp*1"/>
  <Room name="shop" function="shop" storeys="ground" area="45" furniture="Counter, Shelving*6, Table, Plant, Lamp*3"/>
  <Room name="lobby" function="apartments, hotel, offices, hall" storeys="ground" area="45"
        furniture="Counter, Sofa*1, Plant*2, Rug, Picture*2, Lamp*2"/>
  <Room name="landing" function="house, shop, apartments, hotel, hall" storeys="upper" area="6" hearth="true"
        corridor="true" furniture="Plant, Picture*1, Lamp*1"/>
  <Room name="open office" function="offices" storeys="upper" area="200"
        furniture="Desk*18, Cabinet*4, Plant*4, Lamp*9"/>
  <Room name="workshop" function="workshop" area="120" furniture="Shelving*5, Crates*8, Table*1, Lamp*4"/>
  <Room name="watch room" function="lighthouse" area="25" furniture="Bed, Cabinet, Crates*1, Lamp*1"/>
  <Room name="nave" function="temple" area="300" furniture="Altar, Pew*16, Plant*3, Lamp*6"/>
  <Room name="kitchen" function="house" storeys="ground" area="13" beside="living room" hearth="true"
        furniture="Kitchen, Table, Cabinet, Lamp"/>
  <Room name="store" function="shop, workshop" storeys="ground" area="12" furniture="Crates*3, Shelving*2, Lamp"/>
  <Room name="living room" function="apartments" area="26" most="14"
        furniture="Kitchen, Sofa, Television, Table, Rug, Plant, Picture*1, Lamp*1"/>
  <Room name="living room" function="shop" storeys="upper" area="26"
        furniture="Kitchen, Sofa, Television, Table, Rug, Plant, Picture*1, Lamp*1"/>
  <Room name="bedroom" function="apartments" area="13" most="14" beside="living room"
        furniture="Bed, Wardrobe, Cabinet, Picture, Lamp"/>
  <Room name="bathroom" function="apartments" area="6" most="14" beside="living room" furniture="Bath, Basin, Lamp"/>
  <Room name="bedroom" function="house, shop" storeys="upper" area="14" most="5" hearth="true"
        furniture="Bed, Wardrobe, Cabinet, Rug, Picture, Lamp"/>
  <Room name="bedroom" function="house" storeys="ground" area="14" beside="living room"
        furniture="Bed, Wardrobe, Picture, Lamp"/>
  <Room name="bathroom" function="house, shop" storeys="upper" area="6" furniture="Bath, Basin, Lamp"/>
  <Room name="restaurant" function="hotel" storeys="ground" area="90"
        furniture="Counter, Table*9, Plant*3, Picture*4, Lamp*5"/>
  <Room name="guest room" function="hotel" storeys="upper" area="20" most="24"
        furniture="Bed, Wardrobe, Television, Sofa, Picture, Lamp"/>
  <Room name="bathroom" function="hotel" storeys="upper" area="6" most="24" beside="guest room"
        furniture="Bath, Basin, Lamp"/>
  <Room name="meeting room" function="offices, hall" area="26" most="4"
        furniture="Table*2, Television, Plant, Picture*1, Lamp*1"/>
  <Room name="office" function="offices, hall" area="22" most="6"
        furniture="Desk*1, Bookcase*1, Cabinet, Plant, Picture, Lamp*1"/>
  <Room name="kitchen" function="offices" area="14" furniture="Kitchen, Table, Lamp"/>

  <Furniture name="Table" size="1.6 0.9 1.3" stands="free" method="ModernFurniture.Table"/>
  <Furniture name="Desk" size="1.5 1.2 1.4" stands="rows" method="ModernFurniture.Desk"/>
  <Furniture name="Sofa" size="2 0.8 0.85" method="ModernFurniture.Sofa"/>
  <Furniture name="Television" size="1.3 1.1 0.4" method="ModernFurniture.Television"/>
  <Furniture name="Bed" size="1.5 0.95 2.05" method="ModernFurniture.Bed"/>
  <Furniture name="Wardrobe" size="1.1 2 0.58" stands="corner" method="ModernFurniture.Cupboard"/>
  <Furniture name="Cabinet" size="1.1 0.75 0.45" method="ModernFurniture.Cupboard"/>
  <Furniture name="Kitchen" size="2.2 2.1 0.62" stands="corner" method="ModernFurniture.Kitchen"/>
  <Furniture name="Bath" size="1.65 0.55 0.72" stands="corner" method="ModernFurniture.Bath"/>
  <Furniture name="Basin" size="0.5 1.7 0.42" method="ModernFurniture.Basin"/>
  <Furniture name="Shelving" size="1.5 1.8 0.42" method="ModernFurniture.Shelving"/>
  <Furniture name="Counter" size="2.4 1.4 1.5" method="ModernFurniture.Reception"/>
  <Furniture name="Bookcase" size="1 1.8 0.32" method="Furniture.Bookcase"/>
  <Furniture name="Crates" size="0.9 1.3 0.9" stands="corner" method="Furniture.Crates"/>
  <Furniture name="Pew" size="2.6 0.95 0.55" stands="rows" method="Furniture.Pew"/>
  <Furniture name="Altar" size="3.2 3 1.9" stands="focus" method="Furniture.Altar"/>
  <Furniture name="Rug" size="1.6 0.03 2.2" stands="free" method="Furniture.Rug"/>
  <Furniture name="Plant" size="0.65 1.4 0.65" stands="corner" method="ModernFurniture.Plant"/>
  <Furniture name="Picture" size="0.9 0.65 0.03" lift="1.25" method="ModernFurniture.Picture"/>
  <Furniture name="Lamp" size="0.42 0.4 0.42" stands="ceiling" method="ModernFurniture.Lamp"/>
</Style>
