<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout><Page WIDTH="1000" HEIGHT="500"><PrintSpace><TextBlock>
  <TextLine><String HPOS="40" VPOS="25" WIDTH="300" HEIGHT="40" WC="0.9" CONTENT="IDENTITY CARD"/></TextLine>
  <TextLine><String HPOS="300" VPOS="100" WIDTH="100" HEIGHT="20" WC="0.9" CONTENT="Surname"/></TextLine>
  <TextLine><String HPOS="300" VPOS="125" WIDTH="320" HEIGHT="35" WC="0.9" CONTENT="O'BRIEN-MÜLLER"/></TextLine>
  <TextLine><String HPOS="300" VPOS="200" WIDTH="140" HEIGHT="20" WC="0.9" CONTENT="Given names"/></TextLine>
  <TextLine><String HPOS="300" VPOS="225" WIDTH="80" HEIGHT="35" WC="0.9" CONTENT="ZOË"/></TextLine>
  <TextLine><String HPOS="300" VPOS="300" WIDTH="150" HEIGHT="20" WC="0.9" CONTENT="Date of birth"/></TextLine>
  <TextLine><String HPOS="300" VPOS="325" WIDTH="200" HEIGHT="35" WC="0.9" CONTENT="14.03.1988"/></TextLine>
</TextBlock></PrintSpace></Page></Layout></alto>
